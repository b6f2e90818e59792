import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { afterEach, expect, test } from 'vitest';
import { agentThatCalls, oneStep, rehearse, spyTool } from '../../test/agents.ts';
import { folderWith, ROOT } from '../../test/cli.ts';
import { answer, call, httpServer, modelServer, sendJson } from '../../test/servers.ts';
import { createAgent, defineTool, setTraces } from '../index.ts';

const ERROR = 2;
const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();

afterEach(() => {
  setTraces(false);
  exporter.reset();
});

const spans = () => exporter.getFinishedSpans();
const named = (wanted) => spans().find(({ name }) => name === wanted);
const everything = () =>
  JSON.stringify(spans().map(({ name, attributes, events, status }) => [name, attributes, events, status]));

const tree = (parentId) =>
  spans()
    .filter((span) => span.parentSpanContext?.spanId === parentId)
    .flatMap((span) => [span.name, ...tree(span.spanContext().spanId).map((line) => `  ${line}`)]);

test('there are no spans unless they are asked for, even with a provider', async () => {
  await rehearse(agentThatCalls([spyTool('order')], ['order']));
  expect(spans()).toEqual([]);
});

test('attempts that run at once each nest their steps, requests, calls and nested agents', async () => {
  setTraces(true);
  const agent = agentThatCalls([spyTool('order')], ['order']);
  const clerk = defineTool({ name: 'clerk', description: 'A clerk.', type: 'agent', agent });
  await rehearse(agentThatCalls([clerk], ['clerk']), { repeat: 2, concurrency: 2 });
  const attempt = [
    '  attempt one',
    '    invoke_agent',
    '      chat scripted',
    '      execute_tool clerk',
    '        invoke_agent clerk',
    '          chat scripted',
    '          execute_tool order',
    '          chat scripted',
    '      chat scripted',
  ];
  expect(tree()).toEqual(['run evaluation', ...attempt, ...attempt]);
});

test('a rehearsal, a simulated call and a scripted reply are marked, and checks are events', async () => {
  setTraces(true);
  const refund = spyTool('refund', { simulation: { type: 'fixed', text: 'Refunded.' } });
  const scenarios = [oneStep({ called: 'refund' }, { contains: 'sorry' })];
  await rehearse(agentThatCalls([refund, spyTool('order')], ['order', 'refund']), { scenarios });
  expect(new Set(spans().map(({ attributes }) => attributes['ensayo.rehearsal']))).toEqual(new Set([true]));
  expect(named('execute_tool refund').attributes['ensayo.simulated']).toBe(true);
  expect(named('execute_tool order').attributes['ensayo.simulated']).toBe(false);
  expect(named('chat scripted').attributes['ensayo.scripted']).toBe(true);
  expect(named('attempt one').events).toMatchObject(
    ['pass', 'fail'].map((label) => ({
      name: 'gen_ai.evaluation.result',
      attributes: { 'gen_ai.evaluation.score.label': label },
    })),
  );
});

test('a live request has its provider, model and tokens', async () => {
  setTraces(true);
  const { model } = await modelServer([answer('ok')]);
  await createAgent({ model, tools: ['calculator'], protocol: 'native' }).run('Go.');
  expect(named('chat test').attributes).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': 'openai-compatible',
    'gen_ai.request.model': 'test',
    'gen_ai.usage.input_tokens': 10,
    'gen_ai.usage.output_tokens': 5,
    'ensayo.rehearsal': false,
    'ensayo.scripted': false,
  });
});

test('a replayed reply is marked, and counts no tokens', async () => {
  const { model } = await modelServer([answer('ok')]);
  const agent = createAgent({ model, tools: ['calculator'] });
  const file = join(folderWith().folder, 'replies.jsonl');
  await rehearse(agent, { record: file });
  setTraces(true);
  await rehearse(agent, { replay: file });
  const { attributes } = named('chat test');
  expect([attributes['ensayo.replayed'], attributes['gen_ai.usage.input_tokens']]).toEqual([true, undefined]);
});

const KEY = 'key-of-the-trace';

/** A private word and the key go through a message, a call, a check and two errors. */
async function rehearseFailures(protocol) {
  const said = `private ${KEY}`;
  const refuse = (response) => sendJson(response, { error: said }, 400);
  const { model } = await modelServer([call('order', said), answer(said), refuse], { apiKey: KEY });
  const order = spyTool('order', { run: (input) => Promise.reject(new Error(input)) });
  const steps = [{ say: said, expect: [{ contains: 'sorry' }] }, { say: said }];
  await rehearse(createAgent({ model, tools: [order], protocol }), { scenarios: [{ name: 'one', steps }] });
}

test('failures are errors, and by default no span holds what was said', async () => {
  setTraces(true);
  await rehearseFailures('xml');
  const failed = spans().filter(({ status }) => status.code === ERROR);
  expect(failed.map(({ name, attributes }) => [name, attributes['error.type']])).toEqual([
    ['execute_tool order', 'tool_error'],
    ['chat test', 'model_unreachable'],
    ['invoke_agent', 'model_unreachable'],
    ['attempt one', 'errored'],
  ]);
  expect(everything()).not.toContain('private');
});

test.each(['xml', 'native'])('content on the %s protocol holds no secret', async (protocol) => {
  setTraces({ content: true });
  await rehearseFailures(protocol);
  expect(JSON.parse(named('chat test').attributes['gen_ai.input.messages']).at(-1)).toEqual({
    role: 'user',
    parts: [{ type: 'text', content: 'private [secret]' }],
  });
  expect(named('execute_tool order')).toMatchObject({
    attributes: { 'gen_ai.tool.call.arguments': 'private [secret]' },
    status: { message: 'private [secret]' },
  });
  expect(everything()).not.toContain(KEY);
});

test('with the set-up file of the manual, a command sends its spans before it exits', async () => {
  const [, setUp] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/reference/reports.md'), 'utf8'));
  const collector = await httpServer((_, response) => sendJson(response, {}));
  const { folder, ensayo } = folderWith({ 'traces.mjs': setUp });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  await ensayo(['init'], { env: { ENSAYO_MODEL: 'scripted' } });
  const env = {
    ENSAYO_TRACES: '1',
    NODE_OPTIONS: '--import ./traces.mjs',
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${collector.url}/v1/traces`,
  };
  expect(await ensayo(['eval'], { env })).toMatchObject({ code: 0 });
  const sent = collector.requests.flatMap(
    ({ body }) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans,
  );
  expect(sent.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['run basics', 'attempt a sum', 'chat scripted', 'execute_tool send_message']),
  );

  const withoutSdk = await ensayo(['eval'], { env: { ENSAYO_TRACES: '1' } });
  expect(withoutSdk).toMatchObject({ code: 0, stderr: expect.stringContaining('no OpenTelemetry SDK') });
});
