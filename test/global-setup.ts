/**
 * Runs once for the whole suite, and holds its database servers. Test files run in other processes, so they ask for a
 * server's address over HTTP. A server starts only when one of them asks.
 */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { MYSQL, POSTGRES, startThrowaway } from './database-servers.ts';

export default async function setUp({ provide }) {
  const template = `ensayo_template_${crypto.randomUUID().slice(0, 8)}`;
  const started = new Map();

  async function start(kind) {
    const url = process.env[kind.variable];
    if (!url) return startThrowaway(kind);
    return { url, close: () => kind.ask(url, `drop database if exists ${template}`) };
  }

  const directory = createServer(({ url }, response) => {
    const kind = [POSTGRES, MYSQL].find(({ name }) => url === `/${name}`);
    if (!kind) return response.writeHead(404).end();
    if (!started.has(kind)) started.set(kind, start(kind));
    response.setHeader('connection', 'close');
    started.get(kind).then(
      (server) => response.end(server.url),
      (error) => response.writeHead(500).end(`${kind.name} did not start: ${error.message}`),
    );
  });
  await once(directory.listen(0, '127.0.0.1'), 'listening');
  provide('databaseServers', `http://127.0.0.1:${directory.address().port}`);
  provide('storeTemplate', template);

  return async function tearDown() {
    directory.close();
    for (const { value: server } of await Promise.allSettled(started.values())) await server?.close();
  };
}
