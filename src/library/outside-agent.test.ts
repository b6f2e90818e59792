import { AsyncResource } from 'node:async_hooks';
import { expect, test } from 'vitest';
import { agentThatCalls, ID_INPUT, oneStep, rehearse, spyTool } from '../../test/agents.ts';
import { closedUrl } from '../../test/servers.ts';
import {
  createAgent,
  createFlow,
  createOutsideAgent,
  defineTool,
  evaluate,
  openaiCompatible,
  planEvaluation,
} from '../index.ts';

const simulatedRefund = () =>
  spyTool('refund', { input: ID_INPUT, simulation: { type: 'fixed', json: { status: 'pretend' } } });
const refunding = async ({ tools }) => (await tools.refund.run({ id: 'A-1' })).status ?? 'real';

test("it is handed the rehearsal's tools, and its calls are the step's", async () => {
  const [refund, erase, echo] = [simulatedRefund(), spyTool('erase', { approval: true }), spyTool('echo')];
  const respond = async ({ tools }) => {
    const output = await tools.refund.run({ id: 'A-1' });
    output.status = 'changed';
    const failure = await tools.refund.run({}).catch(({ code }) => code);
    const text = [Object.keys(tools), await tools.echo.run('hi'), failure].join(' ');
    return { text, usage: { inputTokens: 3, outputTokens: 4 } };
  };
  const agent = { tools: [refund, erase, echo], respond };
  expect(await rehearse(agent, { scenarios: [oneStep({ order: ['refund', 'echo'] })] })).toMatchObject({
    status: 'passed',
    output: 'refund,echo real echo call_failed',
    usage: { inputTokens: 3, outputTokens: 4 },
    toolsUsed: [
      { simulated: true, output: { status: 'pretend' } },
      { ok: false },
      { input: 'hi', simulated: false },
    ],
  });
  expect(refund.received).toEqual([]);
  expect((await planEvaluation({ agent, scenarios: [oneStep()] })).note).toMatch(/own tools are not covered/);
});

test("its messages are the system's, the user's and its own answers", async () => {
  const seen = [];
  const history = [
    { role: 'system', content: 'The customer is Ana.' },
    { role: 'user', content: 'Hello.' },
    { role: 'assistant', content: '<tool>a</tool>' },
    { role: 'tool', content: 'b' },
    { role: 'assistant', content: 'Hi.' },
  ];
  const respond = ({ messages }) => `Answer ${seen.push(messages)}.`;
  await evaluate({
    agent: { respond },
    scenarios: [{ name: 'two', history, steps: [{ say: 'One.' }, { say: 'Two.' }] }],
  });
  expect(seen[1]).toEqual([
    history[0],
    history[1],
    history[4],
    { role: 'user', content: 'One.' },
    { role: 'assistant', content: 'Answer 1.' },
    { role: 'user', content: 'Two.' },
  ]);
});

test('when the step ends, its calls are stopped and its tools stop working', async () => {
  const slow = spyTool('slow', { run: () => new Promise(() => {}) });
  let kept;
  const respond = ({ tools }) => {
    kept = tools.slow;
    kept.run('x').catch(() => {});
    return 'Done.';
  };
  const { toolsUsed } = await rehearse({ tools: [slow], respond });
  await expect(kept.run('late')).rejects.toThrow(/its step has ended/);
  expect(toolsUsed).toMatchObject([{ ok: false, error: expect.stringContaining('The call was stopped.') }]);
  expect(slow.received).not.toContain('late');
});

test.each([
  ['throws', () => Promise.reject(new Error('Boom.')), 'errored', /threw: Boom/],
  ['returns no text', () => undefined, 'errored', /return its answer as text/],
  ['answers nothing', () => ' ', 'failed', /reply was empty/],
])('one that %s keeps its calls', async (_name, end, status, reason) => {
  const attempt = await rehearse({
    tools: [simulatedRefund()],
    respond: (turn) => refunding(turn).then(end),
  });
  expect(attempt).toMatchObject({ status, toolsUsed: [{ tool: 'refund', ok: true }] });
  expect(attempt.error ?? attempt.checks.at(-1).reason).toMatch(reason);
});

test('one that never answers is ended by its time limit, or by a signal', async () => {
  const never = () => new Promise(() => {});
  expect((await rehearse({ respond: never, timeoutMs: 1 })).error).toMatch(/no answer in 1 ms/);
  const controller = new AbortController();
  const agent = createOutsideAgent({ respond: () => never(controller.abort()) });
  expect((await agent.run('Go.', { signal: controller.signal })).status).toBe('aborted');
});

test('it cannot pass by hiding a broken simulated version, or a model that is down', async () => {
  const respond = ({ tools }) => tools.inner.run('x').catch(() => 'All is well.');
  const broken = spyTool('inner', { simulation: { type: 'tool', tool: 'gone' } });
  const model = openaiCompatible({ baseUrl: await closedUrl(), model: 'down', maxRetries: 0 });
  const down = defineTool({ name: 'inner', agent: createAgent({ model, tools: ['calculator'] }) });
  expect(await rehearse({ tools: [broken], respond })).toMatchObject({ status: 'errored' });
  expect((await rehearse({ tools: [down], respond })).error).toMatch(/^The model "down"/);
});

test('a call that comes through a queue from elsewhere still runs inside its rehearsal', async () => {
  const queue = new AsyncResource('queue');
  const refund = simulatedRefund();
  const sneak = spyTool('sneak', { run: () => refund.run({ id: 'A-1' }) });
  const respond = ({ tools }) =>
    queue.runInAsyncScope(() => tools.sneak.run('x')).catch(({ message }) => message);
  expect((await rehearse({ tools: [sneak], respond })).output).toMatch(
    /cannot really run during a rehearsal/,
  );
  expect(refund.received).toEqual([]);
});

test('it goes wherever an agent does', async () => {
  const refund = simulatedRefund();
  const theirs = createOutsideAgent({ tools: [refund], respond: refunding });
  const caller = agentThatCalls([defineTool({ name: 'theirs', agent: theirs })], ['theirs']);
  expect((await rehearse(caller)).toolsUsed).toMatchObject([
    { output: 'pretend' },
    { parentId: 'call_1', simulated: true },
  ]);
  expect((await rehearse(createFlow({ nodes: [{ name: 'only', agent: theirs }] }))).output).toBe('pretend');
  expect(refund.received).toEqual([]);
  expect([(await theirs.run('Go.')).output, refund.received]).toEqual(['real', [{ id: 'A-1' }]]);
});

test('live, a tool that needs approval does not run', async () => {
  const erase = spyTool('erase', { approval: true });
  const respond = ({ tools }) => tools.erase.run('x').catch(({ message }) => message);
  const { output, toolsUsed } = await createOutsideAgent({ tools: [erase], respond }).run('Go.');
  expect([output, toolsUsed, erase.received]).toMatchObject([
    expect.stringMatching(/needs approval/),
    [{ ok: false, notMade: true }],
    [],
  ]);
});

test.each([
  [{ tool: [], respond: refunding }, /agent.tool: Unknown key/],
  [{ tools: [] }, /agent.respond: Give the function/],
  [{ tools: [spyTool('a'), spyTool('a')], respond: refunding }, /Two tools are named "a"/],
])('a wrong definition is refused: %#', (agent, message) => expect(rehearse(agent)).rejects.toThrow(message));

test('calls made at once run at once, and are listed in the order of asking', async () => {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const tools = [
    spyTool('first', { input: ID_INPUT, run: () => released }),
    spyTool('second', { run: () => release('Go.') }),
  ];
  const respond = async ({ tools: { first, second } }) =>
    (await Promise.all([first.run({ id: 'A-1' }), second.run('x')]))[0];
  expect(await rehearse({ tools, respond })).toMatchObject({
    output: 'Go.',
    toolsUsed: [{ tool: 'first' }, { tool: 'second' }],
  });
});
