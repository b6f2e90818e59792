/** The gate's promise, over random graphs of tools, simulated versions, overrides, approvals and agents. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { xmlCall } from '../../test/agents.ts';
import { createAgent, defineTool, evaluate, scriptedModel } from '../index.ts';

const SIZE = 7;
const nameOf = (index) => `tool${index}`;
const anyIndex = fc.nat(SIZE - 1);
const sometimes = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, arbitrary);

const simulation = fc.record({
  kind: fc.constantFrom('fixed', 'rules', 'unmatched', 'function', 'throwing', 'missing', 'tool', 'tool'),
  target: anyIndex,
});

/** An agent, and code with an agent or a tool of its own, use only tools that were made before them. */
const node = fc.record({
  kind: fc.constantFrom(
    'function',
    'function',
    'failing',
    'picky',
    'agent',
    'agent',
    'own agent',
    'own tool',
  ),
  uses: fc.uniqueArray(anyIndex, { minLength: 1, maxLength: 3 }),
  approval: sometimes(fc.constant(true)),
  simulation: fc.option(simulation, { nil: undefined, freq: 2 }),
  evaluationOverride: sometimes(simulation),
  scenarioOverride: sometimes(simulation),
  leftOut: sometimes(fc.boolean()),
});

const graphs = fc.record({
  nodes: fc.array(node, { minLength: SIZE, maxLength: SIZE }),
  top: fc.uniqueArray(anyIndex, { minLength: 1 }),
  protocol: fc.constantFrom('xml', 'native'),
});

const fail = () => Promise.reject(new Error('It failed.'));

function build({ nodes, top, protocol }) {
  const ranForReal = [];
  const ranSimulated = [];
  const tools = [];

  function toSimulation({ kind, target }, index) {
    const never = nodes[index].kind === 'picky' ? { id: 2 } : 'never';
    return {
      fixed: { type: 'fixed', text: 'simulated' },
      rules: { type: 'rules', rules: [{ text: 'simulated', maxTimes: 1 }] },
      unmatched: { type: 'rules', rules: [{ when: never, text: 'simulated' }] },
      function: () => ranSimulated.push(index) && 'simulated',
      throwing: () => ranSimulated.push(index) && fail(),
      missing: { type: 'tool', tool: 'deleted' },
      tool: { type: 'tool', tool: nameOf(target === index ? (target + 1) % SIZE : target) },
    }[kind];
  }

  /** It tries every one of its tools, offered or not. */
  function agentOf(own) {
    const replies = [...own.map(({ name, input }) => xmlCall(name, input ? { id: 1 } : 'x')), 'done'];
    return createAgent({ model: scriptedModel({ replies }), tools: own, protocol });
  }

  for (const [index, { kind, uses, approval, simulation }] of nodes.entries()) {
    const used = index === 0 ? [] : [...new Set(uses.map((use) => tools[use % index]))];
    const settings = {
      name: nameOf(index),
      approval,
      simulation: simulation && toSimulation(simulation, index),
    };
    const agent = used.length > 0 && kind.includes('agent') ? agentOf(used) : undefined;
    const work = { failing: fail, 'own agent': () => agent?.run('x'), 'own tool': () => used[0]?.run('x') }[
      kind
    ];
    const input = kind === 'picky' ? { type: 'object', required: ['id'] } : undefined;
    const run = async () => ranForReal.push(index) && (await work?.()) && 'real';
    tools.push(defineTool(kind === 'agent' && agent ? { ...settings, agent } : { ...settings, input, run }));
  }

  const overrides = (key) =>
    Object.fromEntries(
      nodes.flatMap((each, index) => (each[key] ? [[nameOf(index), toSimulation(each[key], index)]] : [])),
    );
  const agent = agentOf(top.map((index) => tools[index]));
  const evaluation = {
    agent,
    tools,
    leaveOut: nodes.flatMap(({ leftOut }, index) => (leftOut ? nameOf(index) : [])),
    simulations: overrides('evaluationOverride'),
    scenarios: [{ name: 'all', simulations: overrides('scenarioOverride'), steps: [{ say: 'Go.' }] }],
  };
  return { agent, evaluation, ranForReal, ranSimulated };
}

/** A cycle is refused before anything runs, which keeps the promise too. Any other error is a failure. */
const unlessCycle = (work) => work().catch((error) => expect(error.message).toContain('cycle') && undefined);

const isSimulated = (each) => Boolean(each.simulation ?? each.evaluationOverride ?? each.scenarioOverride);

test('a rehearsal never really calls a tool that is simulated, left out or needs approval', async () => {
  const seen = { simulated: 0, real: 0, nested: 0, failed: 0, answeredByAnother: 0 };
  const property = fc.asyncProperty(graphs, async (graph) => {
    let built;
    const run = await unlessCycle(async () => {
      built = build(graph);
      return evaluate(built.evaluation);
    });
    const reached = (built?.ranForReal ?? []).map((index) => graph.nodes[index]);
    expect(reached.filter((each) => isSimulated(each) || each.leftOut || each.approval)).toEqual([]);

    for (const call of run?.attempts?.[0].steps[0].toolsUsed ?? []) {
      expect(call.simulated).toBe(isSimulated(graph.nodes[Number(call.tool.at(-1))]));
      seen[call.simulated ? 'simulated' : 'real']++;
      if (call.parentId) seen.nested++;
      if (call.answeredBy) seen.answeredByAnother++;
      if (call.simulated && !call.ok) seen.failed++;
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 1500 });
  for (const [kind, calls] of Object.entries(seen)) expect(calls, kind).toBeGreaterThan(50);
});

test('live use never calls a simulated version, even beside a rehearsal of the same agent', async () => {
  let realCallsToSimulatedTools = 0;
  async function live(graph, alongside) {
    const { agent, evaluation, ranSimulated } = build(graph);
    const rehearsal = alongside && unlessCycle(() => evaluate(evaluation));
    let result = await agent.run('Go.');
    while (result.pending) result = await agent.resume(result.pending, { approved: true });
    await rehearsal;
    return { calls: result.toolsUsed, ranSimulated };
  }
  const property = fc.asyncProperty(graphs, (graph) =>
    unlessCycle(async () => {
      const { calls, ranSimulated } = await live(graph, false);
      expect(ranSimulated).toEqual([]);
      expect(calls.filter((call) => call.simulated || call.output === 'simulated')).toEqual([]);
      expect((await live(graph, true)).calls).toEqual(calls);
      realCallsToSimulatedTools += calls.filter(
        ({ tool, ok }) => ok && graph.nodes[Number(tool.at(-1))].simulation,
      ).length;
    }).then(() => {}),
  );
  await fc.assert(property, { seed: 7, numRuns: 500 });
  expect(realCallsToSimulatedTools).toBeGreaterThan(50);
});
