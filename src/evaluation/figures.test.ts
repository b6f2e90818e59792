import { describe, expect, test } from 'vitest';
import { agentThatCalls, NO_CHECKS, spyTool } from '../../test/agents.ts';
import { createAgent, createFlow, evaluate, scriptedModel, trial } from '../index.ts';

const wanting = (name, text = 'yes') => ({ name, steps: [{ say: name, expect: [{ contains: text }] }] });
const unchecked = (name) => ({ name, steps: [{ say: name }] });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(`s${index}`));

/** `reply` gives the answer to a scenario's name, or throws. */
const answering = (reply) => ({ tools: [], respond: async ({ messages }) => reply(messages.at(-1).content) });
const down = () => {
  throw new Error('It is down.');
};

describe('a scenario with no checks', () => {
  test('runs, and takes no part in the rate', async () => {
    const scenarios = [wanting('good'), wanting('bad', 'never'), ...many(8, unchecked)];
    const { summary, attempts } = await evaluate({ agent: answering(() => 'yes'), scenarios, repeat: 2 });
    expect(summary).toMatchObject({ total: 20, passed: 2, failed: 2, unchecked: 16, passRate: 0.5 });
    expect(summary.interval[0]).toBeCloseTo(0.0945, 3);
    expect(attempts.at(-1)).toMatchObject({ status: 'unchecked', steps: [{ output: 'yes' }] });
  });

  test('is errored when its simulated version has no target', async () => {
    const agent = agentThatCalls([spyTool('pay', { simulation: { type: 'tool', tool: 'gone' } })], ['pay']);
    expect((await evaluate({ agent, scenarios: [NO_CHECKS] })).attempts[0].status).toBe('errored');
  });

  test('cannot make a candidate good enough, but counts against one that gives no answer', async () => {
    const [agent, scenarios] = [answering(() => 'yes'), many(100, unchecked)];
    const same = await trial({ agent, candidate: answering(() => 'no'), scenarios });
    expect(same).toMatchObject({ verdict: 'inconclusive', differing: [] });
    expect(same.warnings[0]).toContain('no checks take no part in the verdict: 100 of 100');
    expect((await trial({ agent, candidate: answering(() => ''), scenarios })).verdict).toBe('worse');
  });
});

test('errors give the pass rate a range, and a baseline that errored forgives nothing', async () => {
  const scenarios = many(20, wanting);
  const baseline = await evaluate({
    agent: answering((name) => (name === 's0' ? 'yes' : down())),
    scenarios,
  });
  expect(baseline.summary).toMatchObject({ passed: 1, errored: 19, passRateRange: [0.05, 1] });
  const { changes, summary } = await evaluate({ agent: answering(() => 'no'), scenarios, baseline });
  expect(summary.passRateRange).toBeUndefined();
  expect(changes).toMatchObject({
    regressed: ['s0'],
    summaryBefore: { errored: 19, passRateRange: [0.05, 1] },
  });
  expect(changes.undecided).toHaveLength(19);
});

test('a reply that was stopped part of the way is in the cost', async () => {
  const stop = new AbortController();
  const model = {
    name: 'slow',
    price: { input: 1e6, output: 1e6 },
    async reply(_request, listener) {
      listener.text('Let me think');
      stop.abort();
      throw stop.signal.reason;
    },
  };
  const agent = createAgent({ model, tools: ['calculator'] });
  const { summary, figures } = await evaluate({ agent, scenarios: [wanting('one')], signal: stop.signal });
  expect(summary.total).toBe(0);
  expect(figures.usage.estimated).toBe(true);
  expect(figures.usage.cost).toBeGreaterThan(0);
});

describe('a comparison says what differed', () => {
  const tool = (settings) => spyTool('pay', { simulation: { type: 'fixed', text: 'Paid.' }, ...settings });
  const agentWith = (settings) =>
    createAgent({ model: scriptedModel({ replies: ['yes'] }), tools: [tool()], ...settings });
  const usual = () => ({ agent: agentWith(), scenarios: [wanting('one')] });
  const flowWith = (settings) => createFlow({ nodes: [{ name: 'only', agent: agentWith(settings) }] });

  test.each([
    [[], {}],
    [['model'], { agent: agentWith({ model: scriptedModel({ replies: ['no'] }) }) }],
    [['instructions'], { agent: agentWith({ instructions: 'Be brief.' }) }],
    [['settings'], { agent: agentWith({ maxIterations: 3 }) }],
    [['tools'], { agent: agentWith({ tools: [tool(), 'calculator'] }) }],
    [['tools'], { agent: agentWith({ tools: [tool({ description: 'Pays at once.' })] }) }],
    [['simulations'], { simulations: { pay: { type: 'fixed', text: 'Declined.' } } }],
    [['scenarios'], { scenarios: [wanting('one', 'y')] }],
    [['instructions'], { agent: flowWith({ instructions: 'Be brief.' }) }, { agent: flowWith() }],
  ])('%j', async (aspects, now, before = {}) => {
    const baseline = await evaluate({ ...usual(), ...before });
    const { changes } = await evaluate({ ...usual(), ...now, baseline });
    expect(changes.differences.map(({ what }) => what)).toEqual(aspects);
  });
});
