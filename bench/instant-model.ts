/** A scripted model on loopback. It streams a whole reply at once, by default four characters to a chunk. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { CALLS_PER_STEP, replyAfter } from './workload.ts';

const ENVELOPE = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'instant' };
const event = (fields: object): string => `data: ${JSON.stringify({ ...ENVELOPE, ...fields })}\n\n`;

export async function startInstantModel({
  calls = CALLS_PER_STEP,
  delayMs = 0,
  chunkChars = 4,
} = {}): Promise<{ baseUrl: string; close(): void }> {
  const chunk = new RegExp(`.{1,${chunkChars}}`, 'gs');
  const server = createServer(async (request, response) => {
    const { messages } = (await json(request)) as { messages: { role: string }[] };
    const reply = replyAfter(messages.filter(({ role }) => role === 'assistant').length, calls);
    if (delayMs > 0) await sleep(delayMs);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const content of reply.match(chunk) ?? []) {
      response.write(event({ choices: [{ index: 0, delta: { content }, finish_reason: null }] }));
    }
    response.write(event({ choices: [{ index: 0, delta: {}, finish_reason: 'stop' }] }));
    response.write(event({ choices: [], usage: { prompt_tokens: 200, completion_tokens: 40 } }));
    response.end('data: [DONE]\n\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () => server.close(),
  };
}
