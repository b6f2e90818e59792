import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { agentThatCalls, collect, oneStep, rehearse, spyTool, xmlCall } from '../../test/agents.ts';
import { awkwardJson, DECIMAL, ID, sendRawJson } from '../../test/awkward-json.ts';
import { connect, only, v3 } from '../../test/openapi-documents.ts';
import { answer, call, httpServer, modelServer, sendJson } from '../../test/servers.ts';
import { modes, providers, setUp } from '../../test/wire/providers.ts';
import {
  aiSdkModel,
  createAgent,
  createFlow,
  defineTool,
  readJson,
  recordRules,
  scriptedModel,
  toAiSdkTools,
  writeJson,
} from '../index.ts';
import { asText } from './json.ts';

const LONG = BigInt(ID);
const taking = (id) => ({ type: 'object', properties: { id }, required: ['id'] });

async function echoTool(settings = {}) {
  const api = await httpServer(({ body }, response) => sendRawJson(response, body));
  const tool = defineTool({
    name: 'echo',
    type: 'http',
    method: 'POST',
    url: api.url,
    input: { type: 'object' },
    ...settings,
  });
  return { tool, bodies: () => api.requests.map(({ body }) => body) };
}

/** What a function is given when a model writes `written` for its argument. Undefined if the call is refused. */
async function given(input, written) {
  const tool = spyTool('order', { input });
  await agentThatCalls([tool], [['order', `{"id": ${written}}`]]).run('Go.');
  return tool.received[0]?.id;
}

test('any JSON is read and written again as it was', () => {
  for (let seed = 0; seed < 50; seed++) {
    const json = awkwardJson(seed);
    expect(writeJson(readJson(json))).toBe(json);
  }
});

describe.each(providers.map((provider, seed) => ({ ...provider, seed })))('$name', (provider) => {
  // The SDK of a model that the user made parses a whole reply itself. The test below is about that.
  const carried = modes.filter(
    (mode) => !(provider.name === 'AI SDK, Anthropic' && mode.protocol === 'native'),
  );

  test.each(carried)(
    'carries a call and its result unchanged: $protocol, $disableStreaming',
    async (mode) => {
      const json = awkwardJson(provider.seed, 8);
      const { tool, bodies } = await echoTool();
      const script = [call('echo', readJson(json)), answer('ok')];
      const { agent, asked } = await setUp(provider, script, {}, { ...mode, tools: [tool] });
      const { toolsUsed } = await agent.run('Go.');
      expect(bodies()).toEqual([json]);
      expect([toolsUsed[0].input.id, writeJson(toolsUsed[0].output)]).toEqual([LONG, json]);
      // The call is sent back with its result, except by an SDK that refers to it by its id.
      const quote = provider.name.startsWith('AI SDK') ? '[\\\\"]*' : '';
      expect(
        asked[1].text.match(new RegExp(`id\\\\?": ?${quote}${ID}\\b`, 'g')).length,
      ).toBeGreaterThanOrEqual(provider.name === 'AI SDK, OpenAI' ? 1 : 2);
    },
  );
});

test("a number that the SDK of a user's model has rounded runs nothing, and is asked for as text", async () => {
  const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
  const provider = {
    ...providers.find(({ name }) => name === 'google'),
    make: ({ baseUrl, apiKey }) => aiSdkModel(createGoogleGenerativeAI({ baseURL: baseUrl, apiKey })('test')),
  };
  for (const disableStreaming of [false, true]) {
    const order = spyTool('order', { input: taking({ type: 'integer', maximum: 2n ** 63n }) });
    const script = [call('order', { id: LONG }), call('order', { id: ID }), answer('ok')];
    const { agent, asked } = await setUp(
      provider,
      script,
      {},
      { protocol: 'native', disableStreaming, tools: [order] },
    );
    await agent.run('Go.');
    expect(asked[1].text).toContain('Write that number as text');
    expect(order.received).toEqual([{ id: LONG }]);
  }
});

test.each([
  [{ type: 'integer' }, ID, LONG],
  [{ type: 'integer', format: 'int64' }, `"-${ID}"`, -LONG],
  [{ type: 'number' }, `"${ID}"`, LONG],
  [{ type: 'string' }, ID, ID],
  [{ type: 'number' }, '3.14159265358979323846', Math.PI],
  [{ type: 'integer' }, `${ID}.5`, undefined],
  [{ type: 'integer', maximum: LONG }, ID, LONG],
  [{ type: 'integer', maximum: LONG - 1n }, ID, undefined],
  [{ type: 'integer', exclusiveMinimum: LONG - 1n }, ID, LONG],
  [{ type: 'integer', maximum: 2 ** 53 - 1 }, '9007199254740992', undefined],
  [{ enum: [LONG] }, ID, LONG],
  [{ enum: [LONG + 1n] }, ID, undefined],
  [{ const: [LONG + 1n] }, `[${ID}]`, undefined],
  [{ type: 'integer', multipleOf: 2 }, ID, undefined],
  [{ type: 'integer', multipleOf: 9 }, ID, LONG],
  [{ type: 'array', uniqueItems: true }, `[${ID}, ${LONG + 1n}]`, [LONG, LONG + 1n]],
  [{ type: 'array', uniqueItems: true }, `[${ID}, ${ID}]`, undefined],
])('a JSON Schema judges the exact value: %o, given %s', async (schema, written, expected) => {
  expect(await given(taking(schema), written)).toEqual(expected);
});

test.each([
  ['bigint', z.bigint(), ID, LONG],
  ['bigint', z.bigint(), '7', 7n],
  ['int64', z.int64().optional(), `"${ID}"`, LONG],
  ['number', z.number(), ID, LONG],
  ['coerced number', z.coerce.number(), ID, LONG],
  ['list', z.array(z.union([z.number(), z.string()])), `[1, ${ID}]`, [1, LONG]],
  ['string', z.string(), ID, ID],
  ['number', z.number(), '3.14159265358979323846', Math.PI],
  ['transformed number', z.number().transform(String), ID, undefined],
  ['safe integer', z.int(), ID, undefined],
])('a Zod %s is never given a rounded integer', async (_name, id, written, expected) => {
  expect(await given(z.object({ id }), written)).toEqual(expected);
});

test.each([
  xmlCall('order', `<id>${ID}</id>`),
  xmlCall('order', `{id: ${ID},}`),
  xmlCall('order', ID),
  `[order(id=${ID})]`,
  `<tool_call>{"name": "order", "arguments": {"id": ${ID}}}</tool_call>`,
])('a long integer is read from %s', async (reply) => {
  const order = spyTool('order', { input: taking({ type: 'integer' }) });
  const { agent } = await setUp(providers[0], [reply, answer('ok')], {}, { tools: [order] });
  await agent.run('Go.');
  expect(order.received).toEqual([{ id: LONG }]);
});

test('rules and checks tell a long integer from its neighbour', async () => {
  const rules = [
    { when: { id: LONG + 1n }, text: 'The next.' },
    { when: { id: { $gt: LONG - 1n } }, json: { id: LONG } },
  ];
  const order = spyTool('order', {
    input: taking({ type: 'integer' }),
    simulation: { type: 'rules', rules },
  });
  const checks = [LONG, LONG + 1n].map((id) => ({ called: 'order', with: { id } }));
  const attempt = await rehearse(agentThatCalls([order], [['order', `{"id": ${ID}}`]]), {
    scenarios: [oneStep(...checks)],
  });
  expect(attempt.toolsUsed[0].output).toEqual({ id: LONG });
  expect(attempt.checks.map(({ passed }) => passed)).toEqual([true, false]);
});

test('every kind of simulated version answers with the same values', async () => {
  const json = awkwardJson(4);
  const { tool: other } = await echoTool();
  const simulations = {
    fixed: { type: 'fixed', json: readJson(json) },
    rules: { type: 'rules', rules: [{ when: readJson(json), json: readJson(json) }] },
    tool: { type: 'tool', tool: other },
    model: { type: 'model', model: scriptedModel({ replies: [json] }) },
    code: () => readJson(json),
  };
  const tools = Object.entries(simulations).map(([name, simulation]) =>
    spyTool(name, { input: { type: 'object' }, simulation }),
  );
  const { toolsUsed } = await rehearse(
    agentThatCalls(
      tools,
      tools.map(({ name }) => [name, json]),
    ),
  );
  expect(toolsUsed.map(({ output }) => asText(output))).toEqual(tools.map(() => json));
});

test('a flow hands every value on, whole or as a part', async () => {
  const json = awkwardJson(5);
  const { tool, bodies } = await echoTool();
  const nodes = [
    { name: 'first', tool },
    { name: 'whole', tool },
    { name: 'parts', tool, input: { id: '{whole.id}', note: 'Pay {whole.amount}.' } },
  ];
  await createFlow({ nodes }).run(json);
  expect(bodies()).toEqual([json, json, `{"id":${ID},"note":"Pay ${DECIMAL}."}`]);
});

test('a program can still save its results with JSON.stringify, and no digit is lost', async () => {
  const order = spyTool('order', {
    input: taking({ type: 'integer' }),
    run: () => [LONG, readJson(DECIMAL)],
  });
  const agent = agentThatCalls([order], [['order', `{"id": ${ID}}`]]);
  const { events, result } = await collect(agent.stream('Go.'));
  const attempts = [];
  const { run } = await rehearse(agent, { onAttempt: (attempt) => attempts.push(JSON.stringify(attempt)) });
  for (const text of [
    ...attempts,
    ...[events, result, run, result.toolsUsed[0].output, recordRules(result)].map((each) =>
      JSON.stringify(each),
    ),
  ])
    expect(text.replaceAll('"', '')).toContain(`[${ID},${DECIMAL}]`);
  expect(writeJson(run)).toContain(`"output":[${ID},${DECIMAL}]`);
});

test('the error of a model that went down after a call can be saved too', async () => {
  const order = spyTool('order', { input: taking({ type: 'integer' }) });
  const { model } = await modelServer([
    call('order', { id: LONG }),
    (response) => sendJson(response, {}, 400),
  ]);
  const agent = createAgent({ model, tools: [order] });
  expect(await agent.run('Go.').catch(JSON.stringify)).toContain(ID);
});

test('a paused step is plain JSON, and resumes with the same values', async () => {
  const json = awkwardJson(1);
  const { tool, bodies } = await echoTool({ approval: true });
  const agent = agentThatCalls([tool], [['echo', json]]);
  const { pending, agent_output } = JSON.parse(JSON.stringify(await agent.run('Go.')));
  expect(agent_output).toBeDefined();
  const { toolsUsed, history } = await agent.resume(pending, { approved: true });
  expect([bodies(), writeJson(toolsUsed[0].input)]).toEqual([[json], json]);
  expect(JSON.stringify(history)).toContain(ID);
});

test('an OpenAPI document in YAML keeps its long numbers, and an action sends them', async () => {
  const parameters = [
    { name: 'id', in: 'path', required: true, schema: { type: 'integer', maximum: LONG } },
    { name: 'amount', in: 'query', schema: { type: 'number' } },
  ];
  const { send, input } = await connect(
    `# YAML\n${writeJson(v3(only({ parameters }, 'delete', '/o/{id}')), 1)}`,
  );
  expect(input.properties.id.maximum).toBe(LONG);
  expect((await send({ id: LONG, amount: readJson(DECIMAL) })).url).toContain(`/o/${ID}?amount=${DECIMAL}`);
});

test('a tool that is lent to the AI SDK takes no rounded id, and gives a long one whole', async () => {
  const order = spyTool('order', { input: taking({ type: 'integer' }), run: () => ({ id: LONG }) });
  const { execute } = (await toAiSdkTools([order])).order;
  await expect(execute({ id: Number(ID) })).rejects.toThrow('too many digits');
  expect(await execute({ id: ID })).toBe(`{"id":${ID}}`);
  expect(order.received).toEqual([{ id: LONG }]);
});
