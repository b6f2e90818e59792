import type { Model as Inner } from '../../src/agent/model.ts';
import { createAgent, defineTool, openaiCompatible } from '../../src/index.ts';
import { replyGrammar } from '../../src/providers/local/grammar.ts';
import { type Contender, SAMPLING } from './referee.ts';

const on =
  (protocol: 'xml' | 'native', { withGrammar = false } = {}): Contender =>
  async (referee, address) => {
    const { question, tools } = referee.case;
    const extraBody = {
      // Replies are saved whole, so this stands for cutting the stream.
      ...(protocol === 'xml' && { stop: ['<observation>'] }),
      ...(withGrammar && { grammar: replyGrammar(tools, undefined) }),
    };
    const model = openaiCompatible({ ...address, ...SAMPLING, extraBody, timeoutMs: 3_600_000 });
    const stopper = new AbortController();
    const { reply } = model as Inner;
    const refereed: Inner = {
      ...(model as Inner),
      reply(request, listener) {
        if (!referee.wantsMore) stopper.abort();
        stopper.signal.throwIfAborted();
        return reply(request, listener);
      },
    };
    const agent = createAgent({
      ...{ model: refereed, protocol, disableStreaming: true },
      tools: tools.map((tool) =>
        defineTool({ ...tool, run: (input) => referee.call(tool.name, input as never) }),
      ),
    });
    for await (const { type } of agent.stream(question, { signal: stopper.signal }))
      if (type === 'unreadable') referee.unreadable++;
  };

export const xml = on('xml');
/** The grammar that the provider `local` uses, given to a llama.cpp server. */
export const xmlWithGrammar = on('xml', { withGrammar: true });
export const native = on('native');
