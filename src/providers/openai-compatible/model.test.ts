import { expect, test, vi } from 'vitest';
import { collect, ID_INPUT, spyTool } from '../../../test/agents.ts';
import {
  answer,
  closedUrl,
  endStream,
  modelServer,
  sendEvent,
  sendJson,
  sendText,
  startStream,
} from '../../../test/servers.ts';
import { createAgent, openaiCompatible } from '../../index.ts';

async function setUp(script, modelSettings = {}, agentSettings = {}) {
  const server = await modelServer(script, modelSettings);
  const order = spyTool('order', { input: ID_INPUT });
  return { ...server, order, agent: createAgent({ model: server.model, tools: [order], ...agentSettings }) };
}

const refusal = (status, error, headers) => (response) => sendJson(response, { error }, status, headers);
const NOW = { 'retry-after-ms': '1' };

const stream =
  (...deltas) =>
  (response) => {
    startStream(response);
    for (const delta of deltas) sendEvent(response, { choices: [{ delta }] });
    endStream(response);
  };

test('sends no stop sequence, and no setting that was not given', async () => {
  const { agent, bodies, requests } = await setUp([answer('ok')]);
  await agent.run('Go.');
  expect(Object.keys(bodies[0])).toEqual(['model', 'messages', 'stream', 'stream_options']);
  expect([requests[0].url, requests[0].headers.authorization]).toEqual(['/v1/chat/completions', undefined]);
});

test('sends the settings that were given, and prices the tokens', async () => {
  const settings = {
    apiKey: 'key-1234',
    temperature: 0,
    maxTokens: 50,
    extraBody: { seed: 1 },
    price: { input: 1, output: 2 },
  };
  const { agent, bodies, requests } = await setUp([answer('ok')], settings);
  expect((await agent.run('Go.')).usage.cost).toBe(20 / 1e6);
  expect(bodies[0]).toMatchObject({ temperature: 0, max_tokens: 50, seed: 1 });
  expect(requests[0].headers.authorization).toBe('Bearer key-1234');
});

test.each([
  ['max_tokens', "Use 'max_completion_tokens' instead."],
  ['stream_options', 'Unknown field stream_options.'],
])('drops %s when the server refuses it, and remembers', async (field, message) => {
  const { agent, bodies } = await setUp(
    (body) => (field in body ? refusal(400, { message }) : answer('ok')),
    { maxTokens: 50 },
  );
  await agent.run('One.');
  await agent.run('Two.');
  expect(bodies.map((body) => field in body)).toEqual([true, false, false]);
  expect(bodies[2].max_completion_tokens ?? bodies[2].max_tokens).toBe(50);
});

test.each([408, 409, 429, 500, 503, 529])('tries again after HTTP %i', async (status) => {
  const { agent } = await setUp([refusal(status, 'Busy.', NOW), answer('ok')]);
  expect((await agent.run('Go.')).output).toBe('ok');
});

test('gives up after maxRetries', async () => {
  const { agent, bodies } = await setUp([refusal(500, 'Busy.', NOW)], { maxRetries: 2 });
  await expect(agent.run('Go.')).rejects.toThrow('HTTP 500. It said: Busy.');
  expect(bodies).toHaveLength(3);
});

test.each([
  [{ 'retry-after': '90' }, 'Slow down.'],
  [{ 'retry-after-ms': '90000' }, 'Slow down.'],
  [{}, { details: [{ retryDelay: '90s' }] }],
])('reads the wait in %j %j, and does not sit out a long one', async (headers, error) => {
  const { agent } = await setUp([refusal(429, error, headers)]);
  await expect(agent.run('Go.')).rejects.toThrow('a wait of 90 s');
});

test.each([
  [401, { message: 'Wrong key: key-1234' }, /Check "apiKey".*Wrong key: \[secret\]/],
  [404, { message: 'No such model.' }, /Check "model" and "baseUrl"/],
  [429, { code: 'insufficient_quota' }, /"apiKey" has no quota/],
  [400, { message: 'The context is full.' }, /The context is full/],
])('fails at once on HTTP %i, naming the setting', async (status, error, message) => {
  const { agent, bodies } = await setUp([refusal(status, error)], { apiKey: 'key-1234' });
  await expect(agent.run('Go.')).rejects.toMatchObject({
    code: 'model_unreachable',
    message: expect.stringMatching(message),
  });
  expect(bodies).toHaveLength(1);
});

test.each([
  ['just ends', (response) => response.end()],
  ['is dropped', (response) => response.write('', () => response.destroy())],
  [
    'holds an error',
    (response) => response.end('data: {"error": {"message": "Overloaded."}}\n\ndata: [DONE]\n\n'),
  ],
  ['holds an error object', (response) => response.end('data: {"object": "error"}\n\ndata: [DONE]\n\n')],
  ['holds an error line', (response) => response.end('error: {"message": "x"}\n\ndata: [DONE]\n\n')],
  ['is aborted by the server', (response) => endStream(response, 'abort')],
  ['falls silent', () => {}],
])('a stream that %s is a failed request, not a short reply', async (_name, breakOff) => {
  const broken = (response) => {
    startStream(response);
    sendText(response, '<tool>order</tool><tool_input>A-1');
    breakOff(response);
  };
  const { agent, order } = await setUp([broken], { maxRetries: 0, timeoutMs: 300 });
  await expect(agent.run('Go.')).rejects.toMatchObject({ code: 'model_unreachable' });
  expect(order.received).toEqual([]);
});

test('text from a request that failed is taken back', async () => {
  const broken = (response) => {
    startStream(response);
    sendText(response, '<final_answer>Hel');
    response.end();
  };
  const { agent } = await setUp([broken, stream({ content: '<final_answer>Bye.</final_answer>' })]);
  const { events } = await collect(agent.stream('Go.'));
  expect(events.slice(0, 3)).toEqual([
    { type: 'text', text: 'Hel' },
    { type: 'retract' },
    { type: 'text', text: 'Bye.' },
  ]);
});

test('a reply that used every token is cut off, whatever the server says', async () => {
  const { agent, order } = await setUp(
    ['<tool>order</tool><tool_input>A-1'],
    { maxTokens: 5 },
    { handleParseErrors: false },
  );
  expect((await agent.run('Go.')).error).toContain('cut off');
  expect(order.received).toEqual([]);
});

const DRAFT = '<tool>order</tool><tool_input>A-1</tool_input>';

test.each([
  { reasoning_content: DRAFT },
  { reasoning: DRAFT },
  { content: [{ type: 'thinking', thinking: [{ text: DRAFT }] }] },
])('reasoning sent as %j is a thought, and never a call', async (delta) => {
  const { agent } = await setUp([stream(delta, { content: 'Hi.' })], { startsInReasoning: true });
  const { events, text } = await collect(agent.stream('Go.'));
  expect([events[0], text]).toEqual([{ type: 'thought', text: DRAFT }, 'Hi.']);
});

test('reads comments, CRLF and a character split between packets, and estimates missing usage', async () => {
  const bytewise = async (response) => {
    startStream(response);
    const chunk = { choices: [{ delta: { content: 'ñ🍅' }, finish_reason: 'stop' }] };
    for (const byte of Buffer.from(`: waiting\r\n\r\ndata:${JSON.stringify(chunk)}\r\n\r\n`)) {
      await new Promise((done) => response.write(Buffer.of(byte), done));
    }
    response.end();
  };
  const { agent } = await setUp([bytewise]);
  expect(await agent.run('Go.')).toMatchObject({
    output: 'ñ🍅',
    usage: { estimated: true, outputTokens: 1 },
  });
});

test('joins the pieces of native calls, and sends their opaque data back', async () => {
  const extra_content = { google: { thought_signature: 'abc' } };
  const piece = (call) => ({ tool_calls: [{ index: 0, ...call }] });
  const reply = stream(
    piece({ id: 'a', extra_content, function: { name: 'order', arguments: '{"id":' } }),
    piece({ function: { arguments: '"1"}' } }),
    piece({ id: 'b', function: { name: 'order', arguments: '{"id":"2"}' } }),
  );
  const { agent, order, bodies } = await setUp([reply, answer('ok')], {}, { protocol: 'native' });
  await agent.run('Go.');
  expect(order.received).toEqual([{ id: '1' }, { id: '2' }]);
  expect(bodies[1].messages.slice(1)).toMatchObject([
    { tool_calls: [{ id: 'a', extra_content }, { id: 'b' }] },
    { role: 'tool', tool_call_id: 'a' },
    { role: 'tool', tool_call_id: 'b' },
  ]);
});

test('a request that is too long for contextTokens is not sent', async () => {
  const { agent, bodies } = await setUp([answer('ok')], { contextTokens: 200 });
  await expect(agent.run('word '.repeat(1000))).rejects.toThrow('"contextTokens" is 200');
  expect(bodies).toEqual([]);
});

test('a web page in place of a completion points at baseUrl', async () => {
  const { agent } = await setUp([
    (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Hi'),
  ]);
  await expect(agent.run('Go.')).rejects.toThrow('Check "baseUrl"');
});

test('goes through the proxy that the environment names, unless it is exempt', async () => {
  const [proxy, baseUrl] = [await modelServer([answer('ok')]), await closedUrl()];
  const agent = createAgent({
    model: openaiCompatible({ baseUrl, model: 'm', maxRetries: 0 }),
    tools: ['calculator'],
  });
  vi.stubEnv('http_proxy', proxy.url);
  await expect(agent.run('Go.')).rejects.toThrow('ECONNREFUSED');
  for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
  expect((await agent.run('Go.')).output).toBe('ok');
  expect(proxy.requests.map(({ url }) => url)).toEqual([`${baseUrl}/chat/completions`]);
});

test('a server that stays open after its reply does not hold the step', async () => {
  const lingering = (response) => {
    startStream(response);
    sendEvent(response, { choices: [{ delta: { content: 'Hi.' }, finish_reason: 'stop' }] });
    const pings = setInterval(() => response.write(': ping\n\n'), 50);
    response.on('close', () => clearInterval(pings));
  };
  expect((await (await setUp([lingering])).agent.run('Go.')).output).toBe('Hi.');
});

test.each([
  ['Ok.\n<think>Hm.</think>Hi.', 'Ok.\nHi.'],
  ['Hm.</think><think>More.</think>Hi.', 'Hi.'],
  ['Done. <final_answer>Hi.</final_answer>', 'Hi.'],
  [
    'It prints <think>x</think> and <tool>order</tool>.',
    'It prints <think>x</think> and <tool>order</tool>.',
  ],
])('with the native protocol, the text %j is the answer %j', async (reply, output) => {
  const { agent } = await setUp([reply], {}, { protocol: 'native' });
  expect(await agent.run('Go.')).toMatchObject({ output, toolsUsed: [] });
});
