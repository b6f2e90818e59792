import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { ID_INPUT, oneStep } from '../../../test/agents.ts';
import { folderWith, ROOT } from '../../../test/cli.ts';
import { closedUrl, endStream, httpServer, sendJson, sendText, startStream } from '../../../test/servers.ts';
import { english } from '../../definitions/reason.ts';

async function projectWith(agent, { scenarios = [oneStep()], files = {} } = {}) {
  const api = await httpServer();
  const http = (path) => ({ type: 'http', method: 'POST', url: api.url + path, input: ID_INPUT });
  const tools = {
    refund: { ...http('/refunds'), simulation: { type: 'fixed', text: 'Pretend.' } },
    get_order: http('/orders'),
    erase: { ...http('/erase'), approval: true },
  };
  const agents = { theirs: { type: 'external', tools: Object.keys(tools), ...agent } };
  const { folder, ensayo } = folderWith({
    'ensayo.yaml': {
      tools: { ...tools, ask_theirs: { type: 'agent', agent: 'theirs' } },
      agents,
      evaluations: { all: { agent: 'theirs', scenarios } },
    },
    ...files,
  });
  const evaluate = async (env) => {
    const result = await ensayo(['eval', '--json'], { env });
    return { ...result, attempts: result.json().attempts };
  };
  return { api, folder, ensayo, evaluate };
}

const PRELUDE = `
import { json } from 'node:stream/consumers';
const { messages } = await json(process.stdin);
const call = (name, input) => fetch(process.env.ENSAYO_TOOLS_URL, {
  method: 'POST',
  headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
  body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } }),
}).then((response) => response.text());
`;

const commandThat = (source, agent, settings) =>
  projectWith(
    { command: [process.execPath, 'agent.mjs'], ...agent },
    { ...settings, files: { 'agent.mjs': PRELUDE + source } },
  );

test('a command gets the conversation, a gateway and little else', async () => {
  const source = `
    await call('refund', { id: process.env.ENSAYO_TOOLS_URL });
    console.log(JSON.stringify({ messages, env: process.env, folder: process.cwd() }));`;
  const env = {
    MODE: '${THEIR_MODE}',
    MODEL_KEY: '${THEIR_KEY}',
    API_KEY: 'written-out',
    STRIPE: '${STRIPE}',
    LLM: '${LLM}',
  };
  const { evaluate, api, folder } = await commandThat(source, { env });
  const { code, stdout, stderr, attempts } = await evaluate({
    THEIR_MODE: 'calm',
    THEIR_KEY: 'key-1234',
    STRIPE: 'sk_test_9fQ2x7Lm4Vb81Zr5',
    LLM: 'claude-sonnet-5-5',
    OURS: 'x',
  });
  const [{ output, toolsUsed }] = attempts[0].steps;
  const told = JSON.parse(output);
  expect(told).toMatchObject({
    messages: [{ role: 'user', content: 'Go.' }],
    env: {
      MODE: 'calm',
      MODEL_KEY: '[secret]',
      API_KEY: '[secret]',
      STRIPE: '[secret]',
      LLM: 'claude-sonnet-5-5',
      ENSAYO_REHEARSAL: '1',
      ENSAYO_TOOLS_URL: '[secret]',
    },
    folder,
  });
  expect(told.env).not.toHaveProperty('OURS');
  expect(toolsUsed).toMatchObject([{ tool: 'refund', simulated: true, output: 'Pretend.' }]);
  expect(stdout).not.toMatch(/[0-9a-f]{64}/);
  expect([code, api.requests, stderr]).toEqual([0, [], expect.stringMatching(/own tools are not covered/)]);
});

test('asked live, it calls the real tools, but for one that needs approval', async () => {
  const source = `
    await call('refund', { id: 'A-1' });
    await call('erase', { id: 'A-1' });
    console.log(process.env.ENSAYO_REHEARSAL ?? 'Live.');`;
  const { ensayo, api } = await commandThat(source);
  expect((await ensayo(['ask', 'theirs', 'Go.', '--json'])).json()).toMatchObject({
    agent_output: { output: 'Live.' },
    toolsUsed: [{ ok: true, simulated: false }, { error: expect.stringMatching(/needs approval/) }],
  });
  expect(api.requests.map(({ url, headers }) => [url, headers['ensayo-rehearsal']])).toEqual([
    ['/refunds', undefined],
  ]);
  await ensayo(['ask', 'theirs', 'Go.', '--approve', 'erase']);
  expect(api.requests.at(-1).url).toBe('/erase');
});

test.each([
  ['crashes', `throw new Error('Boom at ' + process.env.ENSAYO_TOOLS_URL);`, /code 1.*Boom at \[secret\]/s],
  [
    'prints without end',
    `for (;;) await new Promise((done) => process.stdout.write('x'.repeat(1e6), done));`,
    /printed over/,
  ],
])('a command that %s is errored, and keeps its calls', async (_name, source, message) => {
  const { code, attempts } = await (
    await commandThat(`await call('refund', { id: 'A-1' }); ${source}`)
  ).evaluate();
  expect([code, attempts]).toMatchObject([
    3,
    [
      {
        status: 'errored',
        error: expect.stringMatching(message),
        steps: [{ toolsUsed: [{ tool: 'refund' }] }],
      },
    ],
  ]);
});

test.each([
  ['cannot be started', async () => ({ command: ['./no-such-agent'] }), /could not be started.*ENOENT/],
  [
    'hangs',
    async () => ({ command: [process.execPath, '-e', 'setInterval(() => {}, 1000)'], timeoutMs: 1000 }),
    /no answer in 1000 ms/,
  ],
  ['cannot be reached', async () => ({ url: await closedUrl() }), /could not be reached/],
  [
    'answers with a web page',
    () => httpServer((_request, response) => response.end('<html>')).then(({ url }) => ({ url })),
    /format\. Check "url"\. It sent: <html>/,
  ],
])('an agent that %s is errored', async (_name, agent, message) => {
  const { code, attempts } = await (await projectWith(await agent())).evaluate();
  expect([code, attempts[0].error]).toEqual([3, expect.stringMatching(message)]);
});

test.each([
  [undefined, 0],
  ['SIGINT', 130],
  ['SIGKILL', null],
])('what a command starts is ended with it (signal: %s)', async (signal, code) => {
  // The grandchild holds a connection for as long as it lives.
  const witness = createServer();
  await once(witness.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void witness.close());
  const lingering = `require('net').connect(${witness.address().port}, '127.0.0.1', () => process.send('up'))`;
  const { ensayo } = await commandThat(`
    const { spawn } = await import('node:child_process');
    const child = spawn(process.execPath, ['-e', ${JSON.stringify(lingering)}], { stdio: [0, 1, 2, 'ipc'] });
    child.on('message', () => ${!signal} && process.stdout.write('Done.', () => process.exit()));`);
  const asked = ensayo(['ask', 'theirs', 'Go.']);
  const [connection] = await once(witness, 'connection');
  if (signal) asked.child.kill(signal);
  await once(connection.resume(), 'close');
  expect((await asked).code).toBe(code);
});

async function callAt(url, name, input) {
  const client = new Client({ name: 'theirs', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  const { content } = await client.callTool({ name, arguments: input }).finally(() => client.close());
  return content[0].text;
}

const completion = (content) => ({
  choices: [{ message: { content }, finish_reason: 'stop' }],
  usage: { prompt_tokens: 7, completion_tokens: 2 },
});

test('attempts at a URL are kept apart, each at an address that ends with it', async () => {
  const ids = ['A-1', 'A-2', 'A-3', 'A-4'];
  let allHaveCome;
  const together = new Promise((resolve) => {
    allHaveCome = resolve;
  });
  const theirs = await httpServer(async ({ headers, body, number }, response) => {
    if (number === ids.length - 1) allHaveCome();
    await together;
    const id = JSON.parse(body).messages[0].content;
    await callAt(headers['ensayo-tools-url'], 'get_order', { id });
    sendJson(
      response,
      completion(`${await callAt(headers['ensayo-tools-url'], 'refund', { id })} ${headers.authorization}`),
    );
  });
  const scenarios = ids.map((id) => ({
    name: id,
    simulations: { refund: { type: 'fixed', text: `For ${id}.` } },
    steps: [{ say: id }],
  }));
  const agent = {
    url: `${theirs.url}/v1`,
    model: 'support',
    apiKey: 'key-1234',
    headers: { 'X-Team': 'shop' },
  };
  const { evaluate, api } = await projectWith(agent, { scenarios });

  expect((await evaluate()).attempts.map(({ steps }) => steps[0])).toMatchObject(
    ids.map((id) => ({
      output: `For ${id}. Bearer [secret]`,
      toolsUsed: [{ input: { id } }, { input: { id }, simulated: true }],
      usage: { inputTokens: 7, outputTokens: 2 },
    })),
  );
  expect(theirs.requests[0]).toMatchObject({
    url: '/v1/chat/completions',
    headers: { 'ensayo-rehearsal': '1', 'x-team': 'shop' },
    body: expect.stringContaining('"model":"support"'),
  });
  expect(
    new Set(theirs.requests.map(({ headers }) => new URL(headers['ensayo-tools-url']).pathname)).size,
  ).toBe(4);
  expect(api.requests.map(({ url }) => url)).toEqual(ids.map(() => '/orders'));
});

test('only the whole address answers, and only during its step', async () => {
  const refused = [];
  const theirs = await httpServer(async ({ headers }, response) => {
    const [first, own] = [theirs.requests[0].headers['ensayo-tools-url'], headers['ensayo-tools-url']];
    const url = first === own ? new URL('/mcp', own) : first;
    refused.push(
      await callAt(url, 'get_order', { id: 'A-1' }).then(
        () => false,
        () => true,
      ),
    );
    sendText(startStream(response), 'Streamed.');
    endStream(response);
  });
  const scenarios = [
    { name: 'two', steps: [{ say: 'One.' }, { say: 'Two.', expect: [{ equals: 'Streamed.' }] }] },
  ];
  const { evaluate, api } = await projectWith({ url: theirs.url }, { scenarios });
  expect([(await evaluate()).code, refused, api.requests]).toEqual([0, [true, true], []]);
});

test('a URL that fails is not asked again, since it may have called tools', async () => {
  const theirs = await httpServer(async ({ headers }, response) => {
    await callAt(headers['ensayo-tools-url'], 'refund', { id: 'A-1' });
    sendJson(response, { error: { message: `Busy at ${headers['ensayo-tools-url']}` } }, 503);
  });
  const { attempts } = await (await projectWith({ url: `${theirs.url}/agent` })).evaluate();
  expect(attempts).toMatchObject([
    {
      error: expect.stringMatching(/HTTP 503. It said: .*Busy at \[secret\]"/),
      steps: [{ toolsUsed: [{ tool: 'refund' }] }],
    },
  ]);
  expect(english(attempts[0].errorData)).toBe(attempts[0].error);
  expect(theirs.requests).toMatchObject([{ url: '/agent' }]);
});

test.each([
  [{}, /exactly one of: command, url/],
  [{ command: ['a'], apiKey: 'b' }, /ensayo.yaml:\d+.*apiKey: This goes with "url"/],
  [{ url: 'agent.example' }, /ensayo.yaml:\d+.*url: This must start with http/],
])('the definition %j is refused', async (agent, message) => {
  const { code, stderr } = await (await projectWith(agent)).ensayo(['plan']);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("behind a tool of the live gateway, it gets the gateway's approvals", async () => {
  const { folder, api } = await commandThat(`await call('erase', { id: 'A-1' }); console.log('Done.');`);
  const args = [join(ROOT, 'dist/cli.cjs'), 'mcp', '--live', '--approve', 'erase'];
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: folder, stderr: 'ignore' }),
  );
  await client.callTool({ name: 'ask_theirs', arguments: { input: 'Go.' } }).finally(() => client.close());
  expect(api.requests).toMatchObject([{ url: '/erase' }]);
});
