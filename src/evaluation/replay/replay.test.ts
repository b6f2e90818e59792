import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import {
  answer,
  call,
  endStream,
  lastMessage,
  modelServer,
  sendEvent,
  sendText,
  startStream,
} from '../../../test/servers.ts';
import { createAgent, createFlow, defineTool, evaluate, scriptedModel, trial } from '../../index.ts';

const newFile = () => join(folderWith().folder, 'replies.jsonl');
const read = (file) => readFileSync(file, 'utf8');
const saying = (say, ...checks) => ({ name: say, steps: [{ say, expect: checks }] });
const lookUp = (text = 'shipped', description = 'Finds an order.') =>
  defineTool({ name: 'look_up', description, run: () => 'real', simulation: { type: 'fixed', text } });
const statuses = ({ attempts }) => attempts.map(({ status }) => status);
const outcomes = ({ attempts }) =>
  JSON.stringify(attempts, (key, value) =>
    /^(id|parentId|durationMs|startedAt)$/.test(key) ? undefined : value,
  );
const callsThenAnswers = ({ messages }) =>
  messages.some(({ role }) => role === 'assistant') ? answer('It shipped.') : call('look_up', 'A-1');

/** Records a run, stops the server, and expects the same attempts from the file. */
async function roundTrip(server, settings) {
  const file = newFile();
  const recorded = await evaluate({ ...settings, record: file });
  server.close();
  const replayed = await evaluate({ ...settings, replay: file });
  expect(outcomes(replayed)).toBe(outcomes(recorded));
  expect([recorded.replayed, replayed.replayed]).toEqual([undefined, true]);
  return { file, run: replayed };
}

test.each(['xml', 'native'])('a run replays as it was recorded, with the %s protocol', async (protocol) => {
  const server = await modelServer(callsThenAnswers);
  const agent = createAgent({ model: server.model, protocol, tools: [lookUp()] });
  const { run } = await roundTrip(server, { agent, scenarios: [saying('Where?', { called: 'look_up' })] });
  expect(statuses(run)).toEqual(['passed']);
});

test('so do a retried request, reasoning, a cut-off reply and a stream that was dropped', async () => {
  const breaksOff = (response) => {
    startStream(response);
    sendText(response, '<final_answer>Lost');
    response.end();
  };
  const reasons = (response) => {
    startStream(response);
    sendEvent(response, { choices: [{ delta: { reasoning_content: 'Let me see.' } }] });
    sendText(response, '<final_answer>Done.</final_answer>');
    endStream(response);
  };
  const runsOn = '<tool>look_up</tool><tool_input>A</tool_input><observation>invented</observation> and more';
  const server = await modelServer([breaksOff, { content: '<tool>look', finish: 'length' }, runsOn, reasons]);
  const agent = createAgent({ model: server.model, tools: [lookUp()] });
  const { file, run } = await roundTrip(server, { agent, scenarios: [saying('Go', { equals: 'Done.' })] });
  expect(statuses(run)).toEqual(['passed']);
  expect(read(file)).toMatch(/"cutOff":true.*"reasoning":"Let me see."/s);
  expect(read(file)).not.toMatch(/Lost|and more/);
});

test('each repeat gets its own replies, and further ones and retries fall back on them', async () => {
  const server = await modelServer([answer('yes'), answer('no')]);
  const settings = {
    agent: createAgent({ model: server.model, tools: [lookUp()] }),
    scenarios: [saying('Well?', { equals: 'yes' })],
  };
  const { file } = await roundTrip(server, { ...settings, repeat: 2, concurrency: 1 });
  const baseline = await evaluate({ ...settings, replay: file });
  const run = await evaluate({ ...settings, replay: file, repeat: 4, baseline });
  expect(statuses(run)).toEqual(['passed', 'failed', 'passed', 'failed']);
  expect(run.attempts.flatMap(({ retry }) => retry?.status ?? [])).toEqual(['failed']);
});

test('the bytes depend neither on the order of the attempts nor on random call ids', async () => {
  const withoutId = { tool_calls: [{ index: 0, function: { name: 'look_up', arguments: '{"input":"A"}' } }] };
  const { model } = await modelServer(({ messages }) =>
    messages.at(-1).role === 'tool' ? answer('Ok') : withoutId,
  );
  const agent = createAgent({ model, protocol: 'native', tools: [lookUp()] });
  const scenarios = ['a', 'b', 'c', 'd'].map((say) => saying(say, { called: 'look_up' }));
  const [first, second] = [newFile(), newFile()];
  await evaluate({ agent, scenarios, record: first, concurrency: 1 });
  await evaluate({ agent, scenarios: scenarios.toReversed(), record: second, concurrency: 4 });
  expect(read(second)).toBe(read(first));
  expect((await evaluate({ agent, scenarios, replay: first })).summary.passed).toBe(4);
});

test('a long conversation, its judge and its prompt are each saved about once', async () => {
  const model = scriptedModel({ replies: ['<final_answer>Noted.</final_answer>'] });
  const judgeModel = scriptedModel({
    replies: ['<final_answer>{"reason":"Fine.","passed":true}</final_answer>'],
  });
  const steps = Array.from({ length: 30 }, (_, index) => ({
    say: `${index} ${index === 0 ? 'FIRST' : ''} ${'word '.repeat(20)}`,
    expect: [{ judge: `Rubric ${index}` }],
  }));
  const agent = createAgent({ model, instructions: 'PROMPT', tools: [lookUp()] });
  const { file, run } = await roundTrip(
    { close() {} },
    { agent, judgeModel, scenarios: [{ name: 'long', steps }] },
  );
  expect(run).toMatchObject({ scripted: true, summary: { passed: 1 } });
  expect(read(file).match(/PROMPT/g)).toHaveLength(1);
  expect(read(file).match(/FIRST/g).length).toBeLessThanOrEqual(3);
});

test.each([
  ['the prompt', { instructions: 'Be terse.' }, 'Be terse.'],
  ['the tools', { tools: [lookUp('shipped', 'Finds a parcel.')] }, 'a parcel'],
  ["a tool's result", { tools: [lookUp('at 12:30')] }, 'give it a fixed time'],
  ["the model's settings", { model: scriptedModel({ replies: ['x'], temperature: 1 }) }, 'temperature'],
])('a change to %s makes the attempt errored, and is shown', async (what, change, excerpt) => {
  const replies = ['<tool>look_up</tool><tool_input>A</tool_input>', '<final_answer>Ok</final_answer>'];
  const settings = { model: scriptedModel({ replies }), instructions: 'Be kind.', tools: [lookUp()] };
  const [file, scenarios] = [newFile(), [saying('Where?')]];
  await evaluate({ agent: createAgent(settings), scenarios, record: file });
  const { attempts } = await evaluate({
    agent: createAgent({ ...settings, ...change }),
    scenarios,
    replay: file,
  });
  expect(attempts[0].status).toBe('errored');
  for (const text of [`What changed: ${what}.`, excerpt, '"record"'])
    expect(attempts[0].error).toContain(text);
});

const caller = scriptedModel({
  replies: ['<tool>inner</tool><tool_input>Hi</tool_input>', '<final_answer>Ok</final_answer>'],
});
const nested = (model, instructions) =>
  defineTool({
    name: 'inner',
    description: 'Helps.',
    type: 'agent',
    agent: createAgent({ model, instructions, tools: [lookUp()] }),
  });
const plain = createAgent({
  model: caller,
  tools: [defineTool({ name: 'inner', description: 'Helps.', run: () => 'x' })],
});

test.each([
  [
    'a nested agent',
    (model, text) => ({ agent: createAgent({ model: caller, tools: [nested(model, text)] }) }),
  ],
  [
    'a flow',
    (model, text) => ({ agent: createFlow({ nodes: [{ name: 'one', tool: nested(model, text) }] }) }),
  ],
  [
    "an outside agent's nested agent",
    (model, text) => ({
      agent: {
        tools: [nested(model, text)],
        respond: ({ tools }) => tools.inner.run('Hi').catch(() => 'Sorry'),
      },
    }),
  ],
  [
    'the judge',
    (model, text) => ({ agent: plain, judgeModel: model, scenarios: [saying('Go', { judge: text })] }),
  ],
  [
    'the simulated user',
    (model, goal) => ({
      agent: plain,
      userModel: model,
      scenarios: [{ name: 'Go', user: { goal, maxSteps: 1 } }],
    }),
  ],
  [
    'a made-up answer',
    (model, instructions) => ({
      agent: plain,
      simulations: { inner: { type: 'model', model, instructions } },
    }),
  ],
])('%s is replayed, and a miss there never reaches the model', async (_who, settingsFor) => {
  const { model, requests } = await modelServer([answer('{"reason":"Fine.","passed":true}')]);
  const file = newFile();
  const run = (text, files) => evaluate({ scenarios: [saying('Go')], ...settingsFor(model, text), ...files });
  const recorded = await run('Old', { record: file });
  expect(recorded.summary).toMatchObject({ failed: 0, errored: 0 });
  expect(statuses(await run('Old', { replay: file }))).toEqual(statuses(recorded));
  const [missed] = (await run('New', { replay: file })).attempts;
  expect(missed).toMatchObject({
    status: 'errored',
    error: expect.stringContaining('What changed: the prompt'),
  });
  expect(requests).toHaveLength(1);
});

test('a selection, another evaluation, a stop and a model that is down all keep the earlier replies', async () => {
  const server = await modelServer((body) => answer(lastMessage(body)), { maxRetries: 0 });
  const file = newFile();
  const settings = {
    agent: createAgent({ model: server.model, tools: [lookUp()] }),
    scenarios: [saying('a'), saying('b')],
    record: file,
  };
  await evaluate({ ...settings, name: 'other' });
  await evaluate(settings);
  const before = read(file);
  const stop = new AbortController();
  await evaluate({ ...settings, only: ['a'] });
  await evaluate({ ...settings, concurrency: 1, signal: stop.signal, onAttempt: () => stop.abort() });
  server.close();
  expect(statuses(await evaluate(settings))).toEqual(['errored', 'errored']);
  expect(read(file)).toBe(before);
  await evaluate({ ...settings, scenarios: [saying('a')] });
  expect(read(file).match(/"scenario":"b"/g)).toHaveLength(1);
});

test('a stopped run keeps its replies beside the file, and half an attempt replaces no whole one', async () => {
  const stop = new AbortController();
  let word = 'old';
  const server = await modelServer((body) =>
    word === 'new' && lastMessage(body) === 'again' ? () => stop.abort() : answer(word),
  );
  const twoSteps = { name: 'b', steps: [{ say: 'b' }, { say: 'again' }] };
  const agent = createAgent({ model: server.model, tools: [lookUp()] });
  const settings = { agent, scenarios: [saying('a'), twoSteps, saying('c')], concurrency: 1 };
  const file = newFile();
  const kept = file.replace(/jsonl$/, 'stopped.jsonl');
  await evaluate({ ...settings, record: file });
  const before = read(file);
  await evaluate({ ...settings, record: file, signal: AbortSignal.abort() });
  expect(existsSync(kept)).toBe(false);

  word = 'new';
  const { warnings } = await evaluate({ ...settings, record: file, signal: stop.signal });
  expect([read(file), warnings]).toEqual([before, [expect.stringContaining(kept)]]);
  const { attempts } = await evaluate({ ...settings, replay: kept });
  const answers = attempts.map(({ steps }) => steps.map(({ output }) => output));
  expect(answers).toEqual([['new'], ['old', 'old'], ['old']]);
});

test('so does a stopped trial, which can be made whole by recording the rest', async () => {
  const server = await modelServer((body) => answer(lastMessage(body)));
  const agent = createAgent({ model: server.model, tools: [lookUp()] });
  const scenarios = ['a', 'b'].map((say) => saying(say, { equals: say }));
  const settings = { agent, candidate: agent, scenarios, concurrency: 1 };
  const [file, stop] = [newFile(), new AbortController()];
  const onAttempt = () => server.requests.length === 3 && stop.abort();
  await expect(trial({ ...settings, record: file, signal: stop.signal, onAttempt })).rejects.toThrow('abort');
  renameSync(file.replace(/jsonl$/, 'stopped.jsonl'), file);
  await trial({ ...settings, record: file, only: ['b'] });
  const { baseline, candidate } = await trial({ ...settings, replay: file });
  expect([baseline.summary.passed, candidate.summary.passed, server.requests.length]).toEqual([2, 2, 5]);
});

test('the two sides of a trial keep their own replies', async () => {
  const server = await modelServer([answer('yes'), answer('no')]);
  const agent = createAgent({ model: server.model, tools: [lookUp()] });
  const [file, settings] = [
    newFile(),
    { agent, candidate: agent, scenarios: [saying('Well?', { equals: 'yes' })] },
  ];
  await trial({ ...settings, record: file });
  server.close();
  expect(await trial({ ...settings, replay: file })).toMatchObject({
    baseline: { replayed: true, summary: { passed: 1 } },
    candidate: { replayed: true, summary: { failed: 1 } },
  });
});

test('a file survives CRLF and a BOM, and one that is damaged is refused and left alone', async () => {
  const [file, settings] = [newFile(), { agent: plain, scenarios: [saying('¿Dónde?')] }];
  await expect(evaluate({ ...settings, replay: file })).rejects.toThrow('There is no replay file');
  await expect(evaluate({ ...settings, replay: file, record: file })).rejects.toThrow('cannot both');
  expect(existsSync(file)).toBe(false);
  await evaluate({ ...settings, record: file });
  const good = read(file);
  writeFileSync(file, `\ufeff${good.replaceAll('\n', '\r\n')}`);
  expect(statuses(await evaluate({ ...settings, replay: file }))).toEqual(['unchecked']);
  for (const [text, message] of [
    [good.replace('"format":2', '"format":3'), 'is of format 3'],
    [good.replace('{"type":"end"}\n', ''), 'cut short'],
    [good.replace('\n', '\n<<<<<<< HEAD\n'), ':2 is damaged'],
    [good.replace(/.*"shared".*\n/, ''), 'is damaged'],
    ['agents: {}\n', 'is not a replay file'],
  ]) {
    writeFileSync(file, text);
    for (const key of ['replay', 'record'])
      await expect(evaluate({ ...settings, [key]: file })).rejects.toThrow(message);
    expect(read(file)).toBe(text);
  }
});
