/** Every way out of the server, against loopback servers of the test's own. */
import { once } from 'node:events';
import { createServer } from 'node:net';
import { SMTPServer } from 'smtp-server';
import { describe, expect, onTestFinished, test } from 'vitest';
import { mysqlServer, postgresServer } from '../../../test/databases.ts';
import { storesFor } from '../../../test/server.ts';
import { answer, httpServer, modelServer, sendJson } from '../../../test/servers.ts';

const [embedded] = await storesFor('private hosts');
const databases = [await postgresServer('private hosts'), await mysqlServer('private hosts')];

const OPERATORS = {
  ...Object.fromEntries(
    ['OPENAI', 'ANTHROPIC', 'GEMINI', 'OLLAMA'].map((name) => [`${name}_API_KEY`, 'planted']),
  ),
  GOOGLE_GENERATIVE_AI_API_KEY: 'planted',
  ...Object.fromEntries(
    ['USER', 'PASSWORD', 'DATABASE', 'OPTIONS', 'APPNAME'].map((name) => [`PG${name}`, 'planted']),
  ),
};
const PROVIDERS = ['openai-compatible', 'openai', 'anthropic', 'google', 'ollama'];

/** Counts connections, and keeps what they send. */
async function listener(reply = (socket) => socket.destroy()) {
  const heard = { connections: 0, text: '' };
  const server = createServer((socket) => {
    heard.connections++;
    socket.on('error', () => {});
    socket.on('data', (bytes) => {
      heard.text += bytes;
      reply(socket, bytes);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(heard, { port: server.address().port });
}

async function call(admin, kind, name, settings, input = 'select 1') {
  await admin.define({ [kind]: { [name]: settings } });
  return (await admin.post(`/tools/${name}/call`, { input })).body;
}

async function ask(admin, model) {
  await admin.define({ models: { main: model }, agents: { a: { model: 'main', tools: ['calculator'] } } });
  return chat(admin);
}

const chat = (admin) =>
  admin.post('/v1/chat/completions', { model: 'a', messages: [{ role: 'user', content: 'Hi' }] });
const MAIL = { to: 'a@shop.example', subject: 'Hi', body: 'Hello.' };

describe('without --allow-host', () => {
  const site = embedded.shared([]);

  test.each(['127.0.0.1', 'localhost'])(
    'nothing reaches %s, and each refusal names the flag',
    async (host) => {
      const [{ admin }, target] = [await site().organisation(), await listener()];
      const place = `${host}:${target.port}`;
      const url = `http://${place}`;
      const auth = { type: 'oauth', tokenUrl: url, clientId: 'id', clientSecret: 'hush-hush' };
      const ways = {
        api: () => call(admin, 'tools', 'api', { type: 'http', url, readOnly: true }),
        token: () => call(admin, 'tools', 'token', { type: 'http', url, auth }),
        postgres: () => call(admin, 'tools', 'pg', { type: 'sql', connection: `postgres://u@${place}/d` }),
        mysql: () => call(admin, 'tools', 'my', { type: 'sql', connection: `mysql://u@${place}/d` }),
        search: () => call(admin, 'builtins', 'web_search', { provider: 'searxng', url }),
        page: () => call(admin, 'builtins', 'fetch_page', {}, { url }),
        mail: () => call(admin, 'builtins', 'send_email', { url: `smtp://${place}`, from: MAIL.to }, MAIL),
        document: () => admin.put('/connectors/crm', { type: 'openapi', spec: url }),
        mcp: () => admin.put('/connectors/files', { type: 'mcp', url }),
        outside: () => admin.define({ agents: { a: { type: 'external', url } } }).then(() => chat(admin)),
      };
      for (const provider of PROVIDERS)
        ways[provider] = () => ask(admin, { provider, model: 'm', baseUrl: url });
      for (const [way, go] of Object.entries(ways))
        expect(JSON.stringify(await go()), way).toContain('--allow-host');
      expect(target.connections).toBe(0);
    },
  );

  test.each([
    'postgres:///shop',
    'postgres://u@%2Fno%2Fsuch%2Ffolder/shop',
    'postgres://u@db.example/shop?host=/no/such/folder',
    'postgres://u@db.example/shop?sslkey=/no/such/file',
    'mysql://u@db.example/shop?socketPath=/no/such/file',
    'mysql://u@db.example/shop?flags=LOCAL_FILES',
  ])('%s is refused when it is saved', async (connection) => {
    const { admin } = await site().organisation();
    const { status, body } = await admin.put('/tools/orders', { type: 'sql', connection });
    expect({ status, field: body.errors[0].field }).toEqual({ status: 422, field: 'connection' });
  });
});

describe('with --allow-host 127.0.0.1', () => {
  const site = embedded.shared(undefined, OPERATORS);

  test('a model is asked over one kept connection, by a name that leads to that address', async () => {
    const [{ admin }, model] = [await site().organisation(), await modelServer([answer('Hello.')])];
    let connections = 0;
    model.server.on('connection', () => connections++);
    const baseUrl = model.baseUrl.replace('127.0.0.1', 'localhost');
    await admin.define({
      models: { main: { provider: 'openai-compatible', model: 'm', baseUrl } },
      agents: { a: { model: 'main', tools: ['calculator'], disableStreaming: true } },
    });
    for (let count = 0; count < 3; count++) expect((await chat(admin)).text).toContain('Hello.');
    expect(connections).toBe(1);
  });

  test("no provider is sent a key from the server's environment", async () => {
    const [{ admin }, model] = [
      await site().organisation(),
      await httpServer((_, response) => sendJson(response, {}, 401)),
    ];
    for (const provider of PROVIDERS) await ask(admin, { provider, model: 'm', baseUrl: model.url });
    expect(model.requests).toHaveLength(PROVIDERS.length);
    expect(JSON.stringify(model.requests)).not.toContain('planted');
  });

  test("PostgreSQL is sent nothing from the server's environment", async () => {
    const askForPassword = Buffer.from([0x52, 0, 0, 0, 8, 0, 0, 0, 3]);
    const target = await listener((socket, bytes) =>
      bytes[0] === 0 ? socket.write(askForPassword) : socket.destroy(),
    );
    const { admin } = await site().organisation();
    for (const user of ['', 'mine@'])
      await call(admin, 'tools', 'orders', {
        type: 'sql',
        connection: `postgres://${user}127.0.0.1:${target.port}`,
      });
    expect(target).toMatchObject({ connections: 1, text: expect.stringMatching(/mine.*p\0\0\0/s) });
    expect(target.text).not.toContain('planted');
  });

  test.each(databases.filter(({ isMissing }) => !isMissing))('a $name tool works', async (database) => {
    const [{ admin }, { connection }] = [await site().organisation(), await database.create()];
    const made = await call(
      admin,
      'tools',
      'orders',
      { type: 'sql', connection },
      'select item from orders where id = 1',
    );
    expect(made).toMatchObject({ output: [{ item: 'mug' }] });
  });

  test('mail is sent', async () => {
    const server = new SMTPServer({ authOptional: true, hideSTARTTLS: true, disableReverseLookup: true });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close());
    const { admin } = await site().organisation();
    const settings = { url: `smtp://localhost:${server.server.address().port}`, from: MAIL.to };
    expect(await call(admin, 'builtins', 'send_email', settings, MAIL)).toMatchObject({
      output: { sentTo: [MAIL.to] },
    });
  });

  test("a document's references, redirects and calls reach no other private address", async () => {
    const other = `127.0.0.2`;
    const stranger = createServer((socket) => socket.destroy());
    let connections = 0;
    await once(stranger.on('connection', () => connections++).listen(0, other), 'listening');
    onTestFinished(() => void stranger.close());
    const url = `http://${other}:${stranger.address().port}`;
    const paths = {
      '/a': { get: { operationId: 'list', responses: {} } },
      '/b': { get: { operationId: 'other', parameters: [{ $ref: `${url}/parts#/id` }], responses: {} } },
    };
    const source = await httpServer((request, response) =>
      request.url === '/moved'
        ? response.writeHead(302, { location: url }).end()
        : sendJson(response, { openapi: '3.0.0', servers: [{ url }], paths }),
    );
    const { admin } = await site().organisation();
    const results = [
      await admin.put('/connectors/crm', { type: 'openapi', spec: `${source.url}/moved` }),
      await admin.put('/connectors/crm', { type: 'openapi', spec: source.url, allowRefs: [url] }),
      await admin.post('/tools/crm_list/call', { input: {} }),
      await admin.post('/tools/fetch_page/call', { input: { url: `${source.url}/moved` } }),
    ];
    for (const { text } of results) expect(text).toContain('--allow-host');
    expect(connections).toBe(0);
  });
});
