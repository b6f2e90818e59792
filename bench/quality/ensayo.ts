import type { Model, ReplyListener } from '../../src/agent/model.ts';
import { type AgentSettings, createAgent, defineTool } from '../../src/index.ts';
import type { Contender } from './referee.ts';

/** An agent with these settings, and no others but that an unreadable reply ends its step. */
export const ensayo =
  (model: Model, settings: Pick<AgentSettings, 'protocol'> = {}): Contender =>
  async (referee) => {
    const { instructions, question, tools } = referee.case;
    const stopper = new AbortController();
    const refereed: Model = {
      ...model,
      async reply(request, listener) {
        if (!referee.wantsMore) stopper.abort();
        stopper.signal.throwIfAborted();
        let written = '';
        const overhearing: ReplyListener = {
          text(piece) {
            written += piece;
            return listener.text(piece);
          },
          reasoning: (piece) => listener.reasoning(piece),
          restart: () => listener.restart(),
        };
        const end = await model.reply(request, overhearing);
        referee.replied(
          written + end.calls.map(({ tool, input }) => `${tool}(${input})`).join(' '),
          end.usage,
        );
        return end;
      },
    };
    const agent = createAgent({
      ...settings,
      model: refereed,
      instructions,
      handleParseErrors: false,
      tools: tools.map((tool) =>
        defineTool({ ...tool, run: (input) => referee.call(tool.name, input as never) }),
      ),
    });
    const { status } = await agent.run(question, { signal: stopper.signal });
    referee.hadUnreadableReply = status === 'failed';
  };
