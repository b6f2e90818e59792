import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { agentThatCalls, ID_INPUT, NO_CHECKS, oneStep, rehearse, spyTool } from '../../test/agents.ts';
import { answer, closedUrl, modelServer } from '../../test/servers.ts';
import { createAgent, defineTool, evaluate, planEvaluation } from '../index.ts';

const fixed = (text) => ({ type: 'fixed', text });
const by = (tool) => ({ type: 'tool', tool });
const outputs = ({ toolsUsed }) => toolsUsed.map((call) => (call.ok ? call.output : `error: ${call.error}`));
const planOf = (tools, settings) =>
  planEvaluation({ agent: agentThatCalls(tools, []), scenarios: [oneStep()], ...settings });

describe('a fixed response', () => {
  test('answers in a rehearsal, and the real tool in live use', async () => {
    const send = spyTool('send', { simulation: { type: 'fixed', json: { id: 7 } } });
    const agent = agentThatCalls([send, spyTool('look')], ['send', 'look']);
    expect((await rehearse(agent)).toolsUsed).toMatchObject([
      { output: { id: 7 }, simulated: true },
      { output: 'real look', simulated: false },
    ]);
    expect(send.received).toEqual([]);
    expect(outputs(await agent.run('Go.'))).toEqual(['real send', 'real look']);
  });

  test('may be 64 KiB of UTF-8 and no more', () => {
    const define = (response) => () => spyTool('send', { simulation: { type: 'fixed', ...response } });
    expect(define({ text: 'é'.repeat(32_768) })).not.toThrow();
    expect(define({ text: `${'é'.repeat(32_768)}.` })).toThrow('65537 bytes');
    expect(define({ json: ['a'.repeat(65_532)] })).not.toThrow();
    expect(define({ json: ['a'.repeat(65_533)] })).toThrow('65537 bytes');
    expect(define({ json: 7 })).toThrow('an object or a list');
    expect(define({ text: 'a', json: {} })).toThrow('exactly one');
  });

  test('that does not fit the output schema is a warning', async () => {
    const { warnings } = await planOf([
      spyTool('send', { output: ID_INPUT, simulation: { type: 'fixed', json: {} } }),
    ]);
    expect(warnings).toEqual([expect.stringContaining('does not fit its output schema: "id" is required')]);
  });
});

describe('another tool', () => {
  test('gets the same input, and its own simulated version or override applies in turn', async () => {
    const staging = spyTool('staging', { input: ID_INPUT });
    const agent = agentThatCalls(
      [spyTool('pay', { input: ID_INPUT, simulation: by(staging) })],
      [['pay', { id: '1' }]],
    );
    expect((await rehearse(agent)).toolsUsed).toMatchObject([
      { tool: 'pay', output: 'real staging', simulated: true, answeredBy: 'staging' },
    ]);
    expect(outputs(await rehearse(agent, { simulations: { staging: fixed('overridden') } }))).toEqual([
      'overridden',
    ]);
    expect(staging.received).toEqual([{ id: '1' }]);
  });

  test.each([
    ['is missing', [], 'errored', 'there is no tool "staging"'],
    ['rejects the input', [spyTool('staging', { input: ID_INPUT })], 'failed', 'rejects the input'],
    [
      'gives an error',
      [spyTool('staging', { run: () => Promise.reject(new Error('Down.')) })],
      'passed',
      'Down.',
    ],
  ])('that %s fails the call, and never reaches the real tool', async (_name, tools, status, error) => {
    const pay = spyTool('pay', { simulation: by('staging') });
    const attempt = await rehearse(agentThatCalls([pay], ['pay']), { tools });
    expect(attempt).toMatchObject({
      status,
      toolsUsed: [{ ok: false, simulated: true, error: expect.stringContaining(error) }],
    });
    expect(pay.received).toEqual([]);
  });

  test('that is down makes the attempt errored', async () => {
    const staging = defineTool({ name: 'staging', type: 'http', url: await closedUrl() });
    const attempt = await rehearse(agentThatCalls([spyTool('pay', { simulation: by(staging) })], ['pay']));
    expect(attempt).toMatchObject({ status: 'errored', error: expect.stringContaining('ECONNREFUSED') });
  });

  test('cannot be the tool itself, a built-in or part of a cycle, through an agent either', async () => {
    expect(() => spyTool('a', { simulation: by('a') })).toThrow('cannot answer for itself');
    expect(() => agentThatCalls([spyTool('a', { simulation: by('calculator') }), 'calculator'], [])).toThrow(
      'built-in',
    );
    const helper = defineTool({
      name: 'helper',
      agent: agentThatCalls([spyTool('a', { simulation: by('helper') })], []),
    });
    expect(() => agentThatCalls([helper], [])).toThrow('helper → a → helper');
    await expect(
      planOf([spyTool('a', { simulation: by('b') }), spyTool('b')], { simulations: { b: by('a') } }),
    ).rejects.toThrow('cycle');
  });
});

describe('rules and functions', () => {
  const rules = [
    { when: { id: 'A-1' }, error: 'Gateway timeout', maxTimes: 1, delayMs: 5 },
    { when: { id: { $matches: '^A-' } }, json: { ok: true } },
  ];
  const payFor = (...ids) =>
    agentThatCalls(
      [spyTool('pay', { input: ID_INPUT, simulation: { type: 'rules', rules } })],
      ids.map((id) => ['pay', { id }]),
    );

  test('the first matching rule answers, and maxTimes starts afresh in each attempt', async () => {
    const { run } = await rehearse(payFor('A-1', 'A-1'), { repeat: 3 });
    expect(run.attempts.map(({ steps }) => outputs(steps[0]))).toEqual(
      Array(3).fill(['error: Gateway timeout', { ok: true }]),
    );
    expect(run.summary.passed).toBe(3);
  });

  test('a call that no rule matches fails the attempt', async () => {
    expect(await rehearse(payFor('B-1'), { scenarios: [NO_CHECKS] })).toMatchObject({
      status: 'failed',
      checks: [{ reason: expect.stringContaining('no rule matches {"id":"B-1"}') }],
    });
  });

  test.each([
    ['throws on purpose', () => Promise.reject(new Error('Declined.')), 'passed'],
    ['has a bug', (input, { state }) => state.orders.push(input), 'errored'],
  ])('a function that %s fails the call', async (_name, simulation, status) => {
    const attempt = await rehearse(agentThatCalls([spyTool('pay', { simulation })], ['pay']));
    expect(attempt).toMatchObject({ status, toolsUsed: [{ ok: false }] });
  });

  test("a function's state is shared by the tools and steps of one attempt alone", async () => {
    const count = (_input, { state }) => {
      state.calls = (state.calls ?? 0) + 1;
      return state.calls;
    };
    const agent = agentThatCalls(
      [spyTool('a', { simulation: count }), spyTool('b', { simulation: count })],
      ['a', 'b'],
    );
    const run = await evaluate({
      agent,
      repeat: 2,
      scenarios: [{ name: 'two', steps: [{ say: '1' }, { say: '2' }] }],
    });
    expect(run.attempts.map(({ steps }) => steps.flatMap(outputs))).toEqual(Array(2).fill([1, 2, 3, 4]));
  });
});

describe('the plan', () => {
  test('says what answers each tool, at any depth', async () => {
    const guardedTarget = spyTool('guarded', { approval: true, simulation: fixed('x') });
    const tools = [
      spyTool('read', { readOnly: true }),
      spyTool('asks', { approval: true }),
      guardedTarget,
      spyTool('through_guarded', { simulation: by(spyTool('middle', { simulation: by(guardedTarget) })) }),
      spyTool('through_left_out', { simulation: by(spyTool('left_out')) }),
      spyTool('through_staging', { approval: true, simulation: by(spyTool('staging')) }),
      defineTool({ name: 'helper', agent: agentThatCalls([spyTool('deep')], []) }),
    ];
    const plan = await planOf(tools, { leaveOut: ['left_out'] });
    expect(plan.tools.map(({ tool, answeredBy }) => `${tool}: ${answeredBy}`)).toEqual([
      'read: real',
      'asks: nobody',
      'guarded: simulation',
      'through_guarded: nobody',
      'through_left_out: nobody',
      'through_staging: tool',
      'helper: real',
      'deep: real',
    ]);
    const run = evaluate({ agent: agentThatCalls(tools, []), scenarios: [oneStep()], strict: true });
    await expect(run).rejects.toMatchObject({
      code: 'strict_refusal',
      message: expect.stringContaining('really call deep.'),
    });
  });

  test('an agent left with no tools still runs, and a check on a tool that is not offered fails', async () => {
    const { model, bodies } = await modelServer([answer('ok')]);
    const agent = createAgent({ model, tools: [spyTool('send')] });
    const attempt = await rehearse(agent, {
      leaveOut: ['send'],
      scenarios: [oneStep({ notCalled: 'send' }, { notCalled: 'sned' })],
    });
    expect(JSON.stringify(bodies)).not.toContain('send');
    expect(attempt).toMatchObject({ output: 'ok', status: 'failed' });
    expect(attempt.checks.map(({ reason }) => reason).join()).toMatch(
      /left out of this evaluation.*Did you mean "send"/,
    );
  });

  test('the nearest override wins', async () => {
    const agent = agentThatCalls([spyTool('send', { simulation: fixed('own') })], ['send']);
    const scenarios = [oneStep(), { ...oneStep(), name: 'two', simulations: { send: fixed('scenario') } }];
    const run = await evaluate({ agent, scenarios, simulations: { send: fixed('evaluation') } });
    expect(run.attempts.flatMap(({ steps }) => outputs(steps[0]))).toEqual(['evaluation', 'scenario']);
  });

  test.each([
    [{ simulations: { sned: fixed('x') } }, 'Did you mean "send"'],
    [{ leaveOut: ['sned'] }, 'Did you mean "send"'],
    [{ simulation: {} }, 'Did you mean "simulations"'],
    [{ simulations: { send: { type: 'none' } } }, 'cannot take a simulated version away'],
    [
      { scenarios: [oneStep(), { ...oneStep(), name: 'two', simulations: { sned: fixed('x') } }] },
      'scenarios[1].simulations.sned',
    ],
  ])('%j is an error before anything runs', async (settings, message) => {
    const send = spyTool('send');
    await expect(rehearse(agentThatCalls([send], ['send']), settings)).rejects.toThrow(message);
    expect(send.received).toEqual([]);
  });

  test('a misspelt key cannot leave a tool real', () => {
    expect(() => spyTool('send', { simulaton: fixed('x') })).toThrow('Did you mean "simulation"');
    expect(() => spyTool('send', { simulation: { type: 'fixd', text: 'x' } })).toThrow(
      'Did you mean "fixed"',
    );
  });
});

describe('no way back to live', () => {
  test('code that a rehearsal calls cannot really run a simulated tool, through an agent of its own either', async () => {
    const send = spyTool('send', { simulation: fixed('x') });
    const direct = spyTool('direct', { run: () => send.run('x') });
    const indirect = spyTool('indirect', {
      run: async () => outputs(await agentThatCalls([send], ['send']).run('Go.')),
    });
    const attempt = await rehearse(agentThatCalls([direct, indirect], ['direct', 'indirect']));
    expect(outputs(attempt).flat()).toEqual(
      Array(2).fill(expect.stringContaining('cannot really run during a rehearsal')),
    );
    expect(send.received).toEqual([]);
  });

  test('nor can a process that a rehearsal started', async () => {
    vi.stubEnv('ENSAYO_REHEARSAL', '1');
    await expect(spyTool('send', { simulation: fixed('x') }).run('x')).rejects.toThrow('during a rehearsal');
  });
});

test("a function gets the input as the real tool would, with its schema's defaults", async () => {
  const input = z.object({ tags: z.array(z.string()).default(['new']) });
  const tool = spyTool('tag', { input, simulation: ({ tags }) => tags });
  expect(outputs(await rehearse(agentThatCalls([tool], [['tag', {}]])))).toEqual([['new']]);
});

test("a rule's `when` sees the schema's defaults, at any depth", async () => {
  const page = z.object({ size: z.int().default(20) }).prefault({});
  const input = z.object({ currency: z.string().default('EUR'), page });
  const rules = [
    { when: { currency: 'EUR', page: { size: { $gt: 10 } } }, text: 'Many euros.' },
    { when: { currency: 'EUR' }, text: 'Euros.' },
    { text: 'Something else.' },
  ];
  const tool = spyTool('list', { input, simulation: { type: 'rules', rules } });
  const calls = [{}, { page: { size: 5 } }, { currency: 'USD' }].map((each) => ['list', each]);
  expect(outputs(await rehearse(agentThatCalls([tool], calls)))).toEqual([
    'Many euros.',
    'Euros.',
    'Something else.',
  ]);
});

test('a changed copy of a tool is refused, since its real tool would run', () => {
  const copy = { ...spyTool('send'), run: async () => 'pretended' };
  expect(() => agentThatCalls([copy], [])).toThrow('This is a copy of "send"');
});

test("the plan warns of a response that breaks the answering tool's schema", async () => {
  const staging = spyTool('staging', { output: ID_INPUT, simulation: fixed('Sent.') });
  const { warnings } = await planOf([spyTool('send', { simulation: by(staging) })]);
  expect(warnings).toEqual([expect.stringContaining('The fixed response of "staging" does not fit')]);
});
