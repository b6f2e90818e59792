import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { oneStep } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { documentWith } from '../../test/openapi.ts';
import { answer, call, calls, httpServer, modelServer, sendJson } from '../../test/servers.ts';
import { createAgent, defineTool, openaiCompatible } from '../index.ts';

const ORDINARY =
  'See 127.0.0.1 and shop.example: v1beta2 notifications of acme in eu-west-1, 2024-02-15-preview, 20481024.';

/** It echoes the request, whole and in pieces, as error pages do. */
const echoServer = () =>
  httpServer(({ url, headers }, response) =>
    sendJson(response, { url, pieces: decodeURIComponent(url).split(/[/?&=:]/), headers, note: ORDINARY }),
  );

/** An MCP server that tells what it was started with. */
const TELLER = `
  import { createInterface } from 'node:readline';
  const results = {
    initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 'teller', version: '1' } },
    'tools/list': { tools: [{ name: 'tell', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: process.argv.slice(2).join(' ') }] },
  };
  for await (const line of createInterface(process.stdin)) {
    const { id, method } = JSON.parse(line);
    const outcome = results[method] ? { result: results[method] } : { error: { code: -32601, message: 'No.' } };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
  }`;

test('a key that a variable puts in an address or a command reaches no model and no file, and the rest stays', async () => {
  const api = await echoServer();
  const env = {
    TOKEN: '123456:planted-a',
    HOOK: `${api.url}/notifications/T01/planted0b7Xq?code=planted9c%2Bz&region=eu-west-1`,
    ROOM: 'planted4d2e',
    WORD: 'planted-word',
    CRM: `${api.url}/v1beta2/planted5e3f`,
    REMOTE: 'https://shop.example/s/planted6f4a/mcp',
    SHOP_TOKEN: 'planted',
    FOLDER: '/srv/shared-documents/2024',
    HOST: new URL(api.url).host,
    VERSION: 'v1beta2',
    TENANT: 'acme',
    ACCOUNT: '20481024',
    DATED: '2024-02-15-preview',
  };
  const tools = {
    bot: { type: 'http', url: `${api.url}/bot\${TOKEN}/send` },
    hook: { type: 'http', url: '${HOOK}' },
    room: {
      type: 'http',
      url: 'http://${HOST}/${VERSION}/${TENANT}/${ACCOUNT}/${DATED}/${ROOM}?k=${WORD}',
    },
  };
  const asked = [...Object.keys(tools).map((tool) => [tool, 'x']), ['crm_find', {}], ['teller_tell', {}]];
  const model = await modelServer([calls(...asked), answer('Done.')]);
  const { folder, ensayo } = folderWith({
    'crm.json': JSON.stringify(documentWith(['get', 'find'])),
    'teller.mjs': TELLER,
    'ensayo.yaml': {
      models: { main: { provider: 'openai-compatible', baseUrl: model.baseUrl, model: 'test' } },
      tools,
      connectors: {
        crm: { type: 'openapi', spec: 'crm.json', baseUrl: '${CRM}' },
        teller: {
          type: 'mcp',
          command: [process.execPath, 'teller.mjs', '${REMOTE}', '${SHOP_TOKEN}', '${FOLDER}'],
        },
      },
      agents: { support: { model: 'main', tools: [...Object.keys(tools), 'crm', 'teller'] } },
      evaluations: { checks: { agent: 'support', scenarios: [oneStep()] } },
    },
  });

  const flags = ['--json', '--junit', 'junit.xml', '--record', 'replay.jsonl'];
  const result = await ensayo(['eval', ...flags], { env });
  const [bot, hook, room, crm, told] = result
    .json()
    .attempts[0].steps[0].toolsUsed.map(({ output }) => output);
  expect(
    api.requests
      .map(({ url }) => url)
      .join()
      .match(/planted/g),
  ).toHaveLength(6);
  expect([bot, hook, room, crm]).toMatchObject([
    { url: '/bot[secret]/send?input=x', note: ORDINARY },
    { url: '/notifications/T01/[secret]?code=[secret]&region=eu-west-1&input=x', note: ORDINARY },
    { url: '/v1beta2/acme/20481024/2024-02-15-preview/[secret]?k=[secret]&input=x', note: ORDINARY },
    { url: '/v1beta2/[secret]/find', note: ORDINARY },
  ]);
  expect(told).toBe(`https://shop.example/s/[secret]/mcp [secret] ${env.FOLDER}`);
  const runs = readdirSync(join(folder, '.ensayo/runs')).map((file) => join('.ensayo/runs', file));
  const files = ['junit.xml', 'replay.jsonl', ...runs].map((file) =>
    readFileSync(join(folder, file), 'utf8'),
  );
  expect([result.stdout, result.stderr, JSON.stringify(model.bodies), ...files].join()).not.toContain(
    'planted',
  );
});

test("a key in a model's or an MCP server's address is hidden in the error that echoes it", async () => {
  const api = await httpServer(({ url }, response) =>
    sendJson(response, { error: { message: `No ${url}` } }, 400),
  );
  const env = { MODEL_URL: `${api.url}/planted1a2b/v1`, MCP_URL: `${api.url}/s/planted3c4d/mcp` };
  const { ensayo } = folderWith({
    'ensayo.yaml': {
      models: { main: { provider: 'openai-compatible', baseUrl: '${MODEL_URL}', model: 'test' } },
      agents: { support: { model: 'main', tools: ['calculator'] } },
    },
    'remote.yaml': { connectors: { remote: { type: 'mcp', url: '${MCP_URL}' } } },
  });
  const results = await Promise.all([
    ensayo(['ask', 'support', 'Hi'], { env }),
    ensayo(['tools', '-p', 'remote.yaml'], { env }),
  ]);
  expect(results[0].stderr).toContain('/[secret]/v1');
  expect(results[1].code).toBe(2);
  expect(JSON.stringify(results)).not.toContain('planted');
});

test('in code, a marked part, a named parameter and a header are hidden, unless the header is said not to be secret', async () => {
  const api = await echoServer();
  const look = defineTool({
    name: 'look',
    type: 'http',
    url: `${api.url}/bot[secret:sesame]/send?api_key=written-out`,
    headers: {
      'X-Clave': 'abrete',
      'X-Acceso': 'Llave q8Zr41mK',
      'X-Tenant': 'acme',
      'X-Account': { value: 'acct_93k2PqL0', secret: false },
      Accept: 'application/json',
    },
  });
  const { baseUrl } = await modelServer([call('look', 'x'), answer('Done.')]);
  const { toolsUsed } = await createAgent({
    model: openaiCompatible({ baseUrl, model: 'test' }),
    tools: [look],
  }).run('Go');
  expect(api.requests).toMatchObject([
    { url: '/botsesame/send?api_key=written-out&input=x', headers: { 'x-account': 'acct_93k2PqL0' } },
  ]);
  expect(toolsUsed[0].output).toMatchObject({
    url: '/bot[secret]/send?api_key=[secret]&input=x',
    headers: {
      'x-clave': '[secret]',
      'x-acceso': '[secret]',
      'x-account': 'acct_93k2PqL0',
      accept: 'application/json',
    },
    note: ORDINARY,
  });
});
