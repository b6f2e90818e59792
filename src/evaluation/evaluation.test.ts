import { expect, test } from 'vitest';
import { agentThatCalls, ID_INPUT, NO_CHECKS, oneStep, rehearse, spyTool } from '../../test/agents.ts';
import { answer, call, lastMessage, modelServer, sendJson } from '../../test/servers.ts';
import { createAgent, evaluate, scriptedModel } from '../index.ts';

const PAYMENT = { id: 'A-1', euros: 30, tags: ['a', 'b'], to: { name: 'Ana', city: 'Vigo' } };

function shopAgent() {
  const pay = spyTool('pay', {
    input: { type: 'object' },
    run: () => Promise.reject(new Error('Declined.')),
  });
  return agentThatCalls([spyTool('look'), pay, spyTool('mail')], ['look', 'look', ['pay', PAYMENT]]);
}

test.each([
  [{ called: 'pay' }, true],
  [{ called: 'mail' }, 'Expected "mail" to be called, but the calls were: look, look, pay.'],
  [{ called: 'look', times: 2 }, true],
  [{ called: 'look', times: 1 }, 'it was called 2 times'],
  [{ called: 'look', with: 'x' }, true],
  [{ called: 'pay', with: { to: { name: 'Ana' } } }, true],
  [{ called: 'pay', with: { id: 'A' } }, '"id":"A-1"'],
  [{ called: 'pay', with: { tags: ['a'] } }, 'Expected'],
  [{ called: 'pay', with: { tags: { $contains: 'a' }, id: { $contains: 'A-' } } }, true],
  [{ called: 'pay', with: { euros: { $gt: 29, $lt: 31 }, id: { $oneOf: ['A-1', 'B'] } } }, true],
  [{ called: 'pay', with: { euros: { $gt: 30 } } }, 'Expected'],
  [{ called: 'pay', with: { missing: { $lt: 1 } } }, 'Expected'],
  [{ notCalled: 'pay' }, 'not to be called'],
  [{ notCalled: 'pay', with: { id: { $matches: '^B' } } }, true],
  [{ order: ['look', 'pay'] }, true],
  [{ order: ['pay', 'look'] }, 'Expected pay, then look'],
  [{ maxCalls: 3 }, true],
  [{ maxCalls: 2 }, 'it made 3 calls'],
  [{ contains: ['do', 'ne'] }, true],
  [{ contains: 'Done' }, 'Expected the answer to contain "Done", but it was "done".'],
  [{ contains: 'Done', ignoreCase: true }, true],
  [{ notContains: 'one' }, 'not to contain'],
  [{ equals: 'done\n' }, true],
  [{ equals: 'don' }, 'to be "don"'],
  [{ matches: '^D.*e$', ignoreCase: true }, true],
  [{ matches: '^D' }, 'to match /^D/'],
  [{ jsonSchema: ID_INPUT }, 'it is not JSON'],
  [({ toolsUsed }) => toolsUsed.length === 3, true],
  [async () => ({ passed: false, reason: 'Too dear.' }), 'Too dear.'],
  [() => {}, 'returned undefined'],
  [() => Promise.reject(new Error('Oops.')), 'threw: Oops.'],
])('the check %j gives %j', async (check, verdict) => {
  const { status, checks } = await rehearse(shopAgent(), { scenarios: [oneStep(check)] });
  expect(status).toBe(verdict === true ? 'passed' : 'failed');
  expect(checks).toMatchObject([
    { passed: verdict === true, reason: expect.stringContaining(verdict === true ? '' : verdict) },
  ]);
});

test.each([
  ['{"id": "1"}', 'passed'],
  ['{"id": 1}', 'failed'],
])('jsonSchema on the answer %s has %s', async (reply, status) => {
  const agent = createAgent({ model: scriptedModel({ replies: [reply] }), tools: ['calculator'] });
  expect((await rehearse(agent, { scenarios: [oneStep({ jsonSchema: ID_INPUT })] })).status).toBe(status);
});

test.each([
  [{ contain: 'x' }, 'Did you mean "contains"'],
  [{}, 'Name what to check'],
  [{ called: 'pay', contains: 'x' }, 'two checks'],
  [{ contains: 'x', times: 2 }, 'does not go with'],
  [{ matches: '(' }, 'Invalid regular expression'],
  [{ called: 'pay', with: { id: { $contain: 'x' } } }, 'Did you mean "$contains"'],
  [{ jsonSchema: { type: 'text' } }, 'This schema cannot be used'],
])('the check %j is refused', async (check, message) => {
  await expect(rehearse(shopAgent(), { scenarios: [oneStep(check)] })).rejects.toThrow(message);
});

test('a step that ends without an answer fails, with no checks too', async () => {
  const attempt = await rehearse(agentThatCalls([spyTool('look')], ['look'], { maxIterations: 1 }), {
    scenarios: [NO_CHECKS],
  });
  expect(attempt).toMatchObject({
    status: 'failed',
    checks: [{ reason: expect.stringContaining('limit of 1 iteration') }],
  });
});

test('steps share a conversation that starts from the history', async () => {
  const { model, bodies } = await modelServer([answer('ok')]);
  const scenario = {
    name: 'talk',
    tags: ['a'],
    history: [
      { role: 'user', content: 'Zero.' },
      { role: 'assistant', content: 'Yes.' },
    ],
    steps: [{ say: 'One.' }, { say: 'Two.' }],
  };
  const run = await evaluate({ agent: createAgent({ model, tools: ['calculator'] }), scenarios: [scenario] });
  expect(JSON.stringify(bodies[1].messages)).toMatch(/Zero\..*Yes\..*One\..*ok.*Two\./);
  expect(run.attempts).toMatchObject([{ tags: ['a'], steps: [{ input: 'One.' }, { input: 'Two.' }] }]);
  expect(run.scripted).toBeUndefined();
});

test('an unreachable model makes the attempt errored, and it keeps its steps and calls', async () => {
  const { model } = await modelServer(
    [answer('ok'), call('look', 'x'), (response) => sendJson(response, {}, 500)],
    { maxRetries: 0 },
  );
  const scenarios = [{ name: 'two', steps: [{ say: 'One.' }, { say: 'Two.' }] }];
  const run = await evaluate({ agent: createAgent({ model, tools: [spyTool('look')] }), scenarios });
  expect(run.summary).toEqual({
    total: 1,
    passed: 0,
    failed: 0,
    errored: 1,
    passRate: 0,
    passRateRange: [0, 1],
    interval: [0, 1],
    passK: [],
  });
  expect(run.attempts).toMatchObject([
    {
      error: expect.stringContaining('HTTP 500'),
      steps: [{ output: 'ok' }, { toolsUsed: [{ tool: 'look' }] }],
    },
  ]);
});

test('the summary averages repeats first, and counts errored attempts apart', async () => {
  const outcomes = {
    a: ['yes', 'yes', 'yes'],
    b: ['yes', 'no', 'yes'],
    c: ['no', 'down', 'yes'],
    d: ['down', 'down', 'down'],
  };
  const script = (body) => {
    const outcome = outcomes[lastMessage(body)].shift();
    return outcome === 'down' ? (response) => sendJson(response, {}, 401) : answer(outcome);
  };
  const agent = createAgent({ model: (await modelServer(script)).model, tools: ['calculator'] });
  const scenarios = Object.keys(outcomes).map((name) => ({
    name,
    steps: [{ say: name, expect: [{ equals: 'yes' }] }],
  }));
  const { summary, attempts } = await evaluate({ agent, scenarios, repeat: 3 });
  expect(attempts.map(({ scenario, repeat }) => scenario + repeat).join('')).toBe('a1a2a3b1b2b3c1c2c3d1d2d3');
  expect(summary).toMatchObject({
    total: 12,
    passed: 6,
    failed: 2,
    errored: 4,
    passRate: expect.closeTo((1 + 2 / 3 + 1 / 2) / 3),
  });
  expect(summary.passK).toEqual([summary.passRate, expect.closeTo((1 + 1 / 3 + 0) / 3), 0.5]);
});

test.each([
  [1, 1, 0.2065, 1],
  [8, 10, 0.4902, 0.9433],
  [0, 10, 0, 0.2775],
])("%i passes in %i have Wilson's interval", async (passes, size, low, high) => {
  const scenarios = Array.from({ length: size }, (_, index) => ({
    ...oneStep(() => index < passes),
    name: `s${index}`,
  }));
  const { summary } = await evaluate({ agent: agentThatCalls(['calculator'], []), scenarios });
  expect(summary.interval).toEqual([expect.closeTo(low, 3), expect.closeTo(high, 3)]);
});

test('runs as many attempts at once as concurrency says, and no more', async () => {
  let [running, most] = [0, 0];
  const run = async () => {
    most = Math.max(most, ++running);
    await new Promise((done) => setTimeout(done, 5));
    running--;
  };
  await rehearse(agentThatCalls([spyTool('wait', { run })], ['wait']), { repeat: 12, concurrency: 3 });
  expect(most).toBe(3);
});

test('a stopped run holds the attempts that had finished', async () => {
  const controller = new AbortController();
  const { run } = await rehearse(shopAgent(), {
    repeat: 5,
    concurrency: 1,
    signal: controller.signal,
    onAttempt: () => controller.abort(),
  });
  expect(run).toMatchObject({ cancelled: true, scripted: true, summary: { total: 1 } });
});

test('a regular expression may name Unicode properties', async () => {
  const letters = '^\\p{L}+$';
  const step = oneStep({ matches: letters }, { called: 'look', with: { $matches: letters } });
  const agent = agentThatCalls([spyTool('look')], [['look', 'año']]);
  expect((await evaluate({ agent, scenarios: [step] })).summary.passed).toBe(1);
});
