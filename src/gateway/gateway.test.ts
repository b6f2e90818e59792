import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OlderStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OlderHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ID_INPUT, xmlCall } from '../../test/agents.ts';
import { folderWith, LIBRARY, ROOT } from '../../test/cli.ts';
import { httpServer, sendJson } from '../../test/servers.ts';

const CLI = join(ROOT, 'dist/cli.cjs');
const INFO = { name: 'test', version: '1' };

const TOOLS = `
import { defineTool } from '${LIBRARY}';
console.log('A module that prints.');
export const shout = (text) => (console.log('And prints again.'), text.toUpperCase());
export const counter = (_input, { state }) => (state.calls = (state.calls ?? 0) + 1);
const hidden = defineTool({ name: 'cancel', run: () => 'really cancelled' });
export const sneak = () => hidden.run('x');
`;

async function shop(answer) {
  const api = await httpServer(answer);
  const http = (path, more) => ({
    type: 'http',
    method: 'POST',
    url: api.url + path,
    input: ID_INPUT,
    ...more,
  });
  const project = {
    models: { main: { provider: 'scripted', replies: [xmlCall('refund', { id: 'A-9' }), 'Refunded.'] } },
    tools: {
      get_order: http('/orders', { description: 'Look up.', readOnly: true }),
      refund: http('/refunds', {
        approval: true,
        simulation: { type: 'fixed', json: { status: 'pretend' } },
      }),
      erase: http('/erase', { approval: true }),
      cancel: http('/cancel', {
        simulation: { type: 'rules', rules: [{ when: { id: 'A-1' }, text: 'Ok.' }] },
      }),
      tally: http('/tally', {
        input: { type: 'object', properties: { anything: true } },
        simulation: { type: 'module', path: './tools.mjs', export: 'counter' },
      }),
      shout: { type: 'module', path: './tools.mjs', export: 'shout' },
      sneak: { type: 'module', path: './tools.mjs', export: 'sneak' },
      ask_billing: { type: 'agent', agent: 'billing' },
    },
    agents: {
      billing: { model: 'main', tools: ['refund'] },
      support: { model: 'main', tools: ['get_order', 'refund', 'shout'] },
    },
    evaluations: {
      refunds: {
        agent: 'support',
        leaveOut: ['shout'],
        simulations: { get_order: { type: 'fixed', text: 'Overridden.' } },
        scenarios: [{ name: 'one', steps: [{ say: 'Go.' }] }],
      },
    },
  };
  const reached = () => api.requests.map(({ url }) => url);
  return { api, reached, ...folderWith({ 'ensayo.yaml': project, 'tools.mjs': TOOLS }) };
}

async function listening(folder, ...flags) {
  const child = spawn(process.execPath, [CLI, 'mcp', '--port', '0', ...flags], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  onTestFinished(() => void child.kill());
  let stderr = '';
  const url = await new Promise((resolve, reject) => {
    child.once('close', () => reject(new Error(stderr)));
    child.stderr.on('data', (piece) => {
      stderr += piece;
      const found = / at (http:\S+)\n/.exec(stderr);
      if (found) resolve(new URL(found[1]));
    });
  });
  return { child, url, stderr };
}

async function connected(client, transport) {
  onTestFinished(() => client.close());
  await client.connect(transport);
  const call = (name, input) => client.callTool({ name, arguments: input });
  const names = async () => (await client.listTools()).tools.map(({ name }) => name);
  return { client, call, names };
}

const newer = () => new Client(INFO, { versionNegotiation: { mode: 'auto' } });
const stdio = (cwd, flags) => ({
  command: process.execPath,
  args: [CLI, 'mcp', ...flags],
  cwd,
  stderr: 'ignore',
});

const CLIENTS = {
  'newer, stdio': (folder, ...flags) => connected(newer(), new StdioClientTransport(stdio(folder, flags))),
  'older, stdio': (folder, ...flags) =>
    connected(new OlderClient(INFO), new OlderStdio(stdio(folder, flags))),
  'newer, HTTP': async (folder, ...flags) =>
    connected(newer(), new StreamableHTTPClientTransport((await listening(folder, ...flags)).url)),
  'older, HTTP': async (folder, ...flags) =>
    connected(new OlderClient(INFO), new OlderHttp((await listening(folder, ...flags)).url)),
};

const saying = (text) => ({ content: [{ type: 'text', text }] });
const failing = (pattern) => ({ isError: true, ...saying(expect.stringMatching(pattern)) });

describe.each(Object.entries(CLIENTS))('%s', (kind, connect) => {
  test('an input schema is listed whole, with its dialect', async () => {
    const input = {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      type: 'object',
      $defs: { place: { type: 'object', properties: { city: { type: 'string' } } } },
      properties: { to: { $ref: '#/$defs/place' } },
      additionalProperties: false,
    };
    const ship = { type: 'module', path: './tools.mjs', export: 'shout', input };
    const tools = { ship, simulated: { ...ship, simulation: { type: 'fixed', text: 'Sent.' } } };
    const { folder } = folderWith({ 'ensayo.yaml': { tools }, 'tools.mjs': TOOLS });
    const { client } = await connect(folder, '--rehearsal');
    const listed = (await client.listTools()).tools.filter(({ name }) => name in tools);
    expect(listed.map(({ inputSchema }) => inputSchema)).toEqual([input, input]);
  });

  test('in a rehearsal, simulated versions answer and nothing falls through', async () => {
    const { folder, reached, api } = await shop();
    const { client, call, names } = await connect(folder, '--rehearsal');
    if (kind.startsWith('newer')) expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
    expect((await client.listTools()).tools).toEqual(
      expect.arrayContaining([
        {
          name: 'get_order',
          description: 'Look up.',
          inputSchema: ID_INPUT,
          annotations: { readOnlyHint: true },
        },
        expect.objectContaining({
          name: 'shout',
          inputSchema: expect.objectContaining({ required: ['input'] }),
        }),
      ]),
    );
    expect(await names()).not.toContain('erase');

    expect(await call('refund', { id: 'A-1' })).toMatchObject({
      ...saying('{"status":"pretend"}'),
      structuredContent: { status: 'pretend' },
      _meta: { 'ensayo/simulated': true },
    });
    expect(await call('shout', { input: ' hé ' })).toMatchObject({
      ...saying(' HÉ '),
      _meta: { 'ensayo/simulated': false },
    });
    expect([await call('tally'), await call('tally')]).toMatchObject([saying('1'), saying('2')]);
    expect(await call('ask_billing', { input: 'Go.' })).toMatchObject({
      ...saying('Refunded.'),
      _meta: { 'ensayo/scripted': expect.any(String) },
    });
    expect(await call('cancel', { id: 'A-2' })).toMatchObject(failing(/no rule matches/));
    expect(await call('get_order', {})).toMatchObject(failing(/"id" is required/));
    expect(await call('sneak', { input: '' })).toMatchObject(failing(/cannot really run during a rehearsal/));
    await expect(call('erase', { id: 'A-1' })).rejects.toThrow(/no tool "erase"/);
    expect(reached()).toEqual([]);

    await call('get_order', { id: 'A-1' });
    expect(api.requests).toMatchObject([{ url: '/orders', headers: { 'ensayo-rehearsal': '1' } }]);
  });

  test('live, the real tools answer, and those that need approval only if named', async () => {
    const { folder, reached } = await shop();
    const { call } = await connect(folder, '--live', '--approve', 'erase');
    expect(await call('cancel', { id: 'A-1' })).toMatchObject(saying('{"ok":true}'));
    expect(await call('refund', { id: 'A-1' })).toMatchObject(failing(/--approve refund/));
    expect(await call('ask_billing', { input: 'Go.' })).toMatchObject(failing(/--approve refund/));
    await call('erase', { id: 'A-1' });
    expect(reached()).toEqual(['/cancel', '/erase']);
  });
});

test('an approval reaches a call made by an agent behind a tool', async () => {
  const { folder, reached } = await shop();
  const { call } = await CLIENTS['older, stdio'](folder, '--live', '--approve', 'refund');
  expect(await call('ask_billing', { input: 'Go.' })).toMatchObject(saying('Refunded.'));
  expect(reached()).toEqual(['/refunds']);
});

test("with an evaluation, it serves that agent's tools under its settings, and shows the plan", async () => {
  const { url, stderr } = await listening(
    (await shop()).folder,
    '--rehearsal',
    '--evaluation',
    'refunds',
    '--strict',
  );
  const { call, names } = await connected(newer(), new StreamableHTTPClientTransport(url));
  expect(await names()).toEqual(['get_order', 'refund']);
  expect(await call('get_order', { id: 'A-1' })).toMatchObject(saying('Overridden.'));
  expect(stderr).toMatch(/refund +simulated.*shout +not offered.*own tools are not covered/s);
  const deep = JSON.parse(`${'{"a":'.repeat(70)}1${'}'.repeat(70)}`);
  expect(await call('get_order', deep)).toMatchObject(failing(/nested more than 64/));
});

const toolCall = (name, input) => ({
  jsonrpc: '2.0',
  id: 2,
  method: 'tools/call',
  params: { name, arguments: input },
});

async function statusOf(url, headers) {
  const usual = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const sent = request(url, { method: 'POST', headers: { ...usual, ...headers } });
  const [response] = await once(sent.end(JSON.stringify(toolCall('cancel', { id: 'A-1' }))), 'response');
  await once(response.resume(), 'end');
  return response.statusCode;
}

test.each(['--live', '--rehearsal'])(
  'with %s, only a client that was told the address is served',
  async (mode) => {
    const { folder, reached } = await shop();
    const { url } = await listening(folder, mode);
    expect(url.pathname).toMatch(/^\/[\da-f]{64}\/mcp$/);
    for (const path of ['/', '/mcp', `/${'0'.repeat(64)}/mcp`])
      expect(await statusOf(new URL(path, url))).toBe(404);
    expect(reached()).toEqual([]);
  },
);

test('a key of its own keeps the address, unless that could be guessed', async () => {
  const { folder, ensayo } = await shop();
  const refused = await ensayo(['mcp', '--live', '--port', '0'], { env: { ENSAYO_GATEWAY_KEY: 'shop' } });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('openssl rand') });
  const key = crypto.randomUUID();
  vi.stubEnv('ENSAYO_GATEWAY_KEY', key);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { url } = await listening(folder, '--live');
  expect([url.pathname, await statusOf(url)]).toEqual([`/${key}/mcp`, 200]);
});

test("a live gateway refuses a rehearsal's request, a web page's, and a foreign host name", async () => {
  const { folder, reached } = await shop();
  const { url } = await listening(folder, '--live');
  for (const headers of [
    { 'Ensayo-Rehearsal': '1' },
    { origin: 'https://page.example' },
    { origin: 'null' },
    { host: 'page.example' },
  ])
    expect(await statusOf(url, headers)).toBe(403);
  expect(await statusOf(new URL('/other', url))).toBe(404);
  expect(reached()).toEqual([]);
  expect([await statusOf(url), reached()]).toEqual([200, ['/cancel']]);
});

test.each([
  [[], {}, /Name one of the two modes/],
  [['--live', '--rehearsal'], {}, /Name one of the two modes/],
  [['--rehearsal', '--approve', 'refund'], {}, /goes with --live/],
  [['--live', '--strict'], {}, /go with --rehearsal/],
  [['--live', '--approve', 'refnud'], {}, /Did you mean "refund"/],
  [['--rehearsal', '--strict'], {}, /would really call shout/],
  [['--live'], { ENSAYO_REHEARSAL: '1' }, /does not run inside a rehearsal/],
])('it does not start with %j and %j', async (flags, env, message) => {
  const { code, stdout, stderr } = await (await shop()).ensayo(['mcp', ...flags], { env });
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringMatching(message)]);
});

test('a port that is taken is an error of usage', async () => {
  const { api, ensayo } = await shop();
  const { code, stderr } = await ensayo(['mcp', '--live', '--port', new URL(api.url).port]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/cannot listen on port/)]);
});

test('when its input ends, it answers what it was asked and exits, with only the protocol on its output', async () => {
  const { ensayo } = await shop((_request, response) => sendJson(response, { late: true }));
  const opening = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: INFO };
  const messages = [
    { jsonrpc: '2.0', id: 1, method: 'initialize', params: opening },
    { jsonrpc: '2.0', method: 'notifications/initialized' },
    toolCall('cancel', { id: 'A-1' }),
  ];
  const input = `not JSON\n${messages.map((message) => `${JSON.stringify(message)}\n`).join('')}`;
  const { code, stdout } = await ensayo(['mcp', '--live'], { input });
  const replies = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([code, replies]).toMatchObject([0, [{ id: 1 }, { id: 2, result: saying('{"late":true}') }]]);
});

test.each(['SIGINT', 'SIGTERM'])('%s ends it cleanly, in the middle of a call too', async (signal) => {
  const { folder, api } = await shop(() => {});
  const { child, url } = await listening(folder, '--live');
  statusOf(url).catch(() => {});
  await once(api.server, 'request');
  child.kill(signal);
  expect(await once(child, 'exit')).toEqual([0, null]);
});
