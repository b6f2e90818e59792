/** A scripted model on loopback. It streams a whole reply at once, by default four characters to a chunk. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { ANSWER, CALLS_PER_STEP, THOUGHT, TOOL } from './workload.ts';

interface Request {
  messages: { content: string | null }[];
  stream?: boolean;
  tools?: unknown;
}

const ENVELOPE = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'instant' };
const USAGE = { prompt_tokens: 200, completion_tokens: 40 };
const event = (fields: object): string => `data: ${JSON.stringify({ ...ENVELOPE, ...fields })}\n\n`;
const choice = (delta: object, end: string | null = null): string =>
  event({ choices: [{ index: 0, delta, finish_reason: end }] });

/** Gives its address. It keeps no process alive. */
export async function startInstantModel({
  calls = CALLS_PER_STEP,
  delayMs = 0,
  chunkChars = 4,
  answerChars = 0,
} = {}): Promise<string> {
  const piecesOf = (text: string): string[] => text.match(new RegExp(`.{1,${chunkChars}}`, 'gs')) ?? [];
  const answer = ANSWER.padEnd(answerChars, ` ${ANSWER}`);

  function deltasFor({ messages, tools }: Request): { content?: string; tool_calls?: object[] }[] {
    const results = messages.reduce(
      (count, { content }) => count + (content?.split('teapot').length ?? 1) - 1,
      0,
    );
    const input = `{"id": "A-${results}"}`;
    const texts = (text: string) => piecesOf(text).map((content) => ({ content }));
    if (results >= calls) return texts(tools ? answer : `<final_answer>${answer}</final_answer>`);
    if (!tools) return texts(`${THOUGHT}\n<tool>${TOOL.name}</tool><tool_input>${input}</tool_input>`);
    const start = {
      index: 0,
      id: `call_${results}`,
      type: 'function',
      function: { name: TOOL.name, arguments: '' },
    };
    const rest = piecesOf(input).map((piece) => ({ index: 0, function: { arguments: piece } }));
    return [...texts(THOUGHT), ...[start, ...rest].map((call) => ({ tool_calls: [call] }))];
  }

  const server = createServer(async (incoming, response) => {
    const request = (await json(incoming)) as Request;
    const deltas = deltasFor(request);
    if (delayMs > 0) await sleep(delayMs);
    response.writeHead(200, { 'content-type': request.stream ? 'text/event-stream' : 'application/json' });
    if (!request.stream) {
      const message = { role: 'assistant', content: deltas.map(({ content }) => content).join('') };
      response.end(
        JSON.stringify({ ...ENVELOPE, choices: [{ message, finish_reason: 'stop' }], usage: USAGE }),
      );
      return;
    }
    for (const [index, delta] of deltas.entries())
      response.write(choice(index === 0 ? { role: 'assistant', ...delta } : delta));
    response.write(choice({}, deltas.at(-1)?.tool_calls ? 'tool_calls' : 'stop'));
    response.write(event({ choices: [], usage: USAGE }));
    response.end('data: [DONE]\n\n');
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 2048 }).unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}
