/** Stands in front of a model's server, and saves each reply. A request that was made before is answered from the file. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { json, text } from 'node:stream/consumers';

export interface Completion {
  choices: { message: { content: string | null; tool_calls?: unknown } }[];
  usage: { prompt_tokens: number; completion_tokens: number };
}

export interface SavedModel {
  /** An address for one case, and the replies that have been given at it. */
  lend(): { baseUrl: string; replies: Completion[] };
  close(): void;
}

export async function savedModel(baseUrl: string, file: string): Promise<SavedModel> {
  mkdirSync(dirname(file), { recursive: true });
  const lines = existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : [];
  const saved = new Map<string, Completion>(lines.map((line) => JSON.parse(line)));
  const loans: Completion[][] = [];

  async function complete(body: string): Promise<Completion> {
    const key = createHash('sha256').update(body).digest('hex');
    const known = saved.get(key);
    if (known) return known;
    // Unlike fetch, this waits for as long as a busy CPU takes.
    const [response] = await once(
      request(`${baseUrl}/chat/completions`, { method: 'POST' }).end(body),
      'response',
    );
    if (response.statusCode !== 200) throw new Error(await text(response));
    const { choices, usage } = (await json(response)) as Completion;
    saved.set(key, { choices, usage });
    appendFileSync(file, `${JSON.stringify([key, { choices, usage }])}\n`);
    return { choices, usage };
  }

  const server = createServer(async (incoming, response) => {
    try {
      const completion = await complete(await text(incoming));
      loans[Number(incoming.url?.split('/')[1])]?.push(completion);
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(completion));
    } catch (error) {
      response.writeHead(400).end(String(error));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    lend() {
      const replies: Completion[] = [];
      return { baseUrl: `http://127.0.0.1:${port}/${loans.push(replies) - 1}/v1`, replies };
    },
    close: () => server.close(),
  };
}
