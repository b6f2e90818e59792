import { describe, expect, test } from 'vitest';
import { ID_INPUT, oneStep } from '../../../test/agents.ts';
import { storesFor } from '../../../test/server.ts';
import { apiAt, finishedRun, project, scripted } from '../../../test/server-runs.ts';
import { httpServer } from '../../../test/servers.ts';
import { writeEntry } from '../../platform/entries/entry.ts';

const [store] = await storesFor('what a save refuses');

const refund = (settings) => apiAt('https://shop.example/refunds', settings);
const flowOf = (node) => ({ type: 'flow', nodes: [{ name: 'only', ...node }] });
const IDLE_RULE = { simulation: { type: 'rules', rules: [{ when: { secret_id: 1 }, text: 'Hit.' }] } };
const MISSPELT = { input: { ...ID_INPUT, requried: ['id'] } };

describe('what a save refuses', () => {
  const site = store.shared();

  test.each([
    ['/tools/refund', refund(MISSPELT), 'input.requried'],
    ['/tools/refund', refund(IDLE_RULE), 'simulation.rules[0].when.secret_id'],
    [
      '/agents/support',
      { model: 'main', tools: ['refund'], outputSchema: { tpye: 'object' } },
      'outputSchema.tpye',
    ],
    ['/agents/flow', flowOf({ tool: 'refund', input: { id: '{input.*.id}' } }), 'nodes[0].input.id'],
    ['/agents/flow', flowOf({ tool: 'refund', input: { id: '' } }), 'nodes[0]'],
    ['/agents/flow', flowOf({ tool: 'refund', input: {} }), 'nodes[0]'],
    ['/agents/flow', flowOf({ agent: 'support', input: ' ' }), 'nodes[0]'],
    [
      '/evaluations/checks',
      { agent: 'support', scenarios: [oneStep({ notCalled: 'refund', with: { id: { $gt: 5 } } })] },
      'scenarios[0].steps[0].expect[0].with.id.$gt',
    ],
    [
      '/evaluations/checks',
      { agent: 'support', simulations: { refund: IDLE_RULE.simulation }, scenarios: [oneStep()] },
      'simulations.refund.rules[0].when.secret_id',
    ],
  ])('%s is refused for %j', async (path, body, field) => {
    const { builder } = await site().organisation();
    await builder.define(project({ tools: { refund: refund() } }));
    expect(await builder.put(path, body)).toMatchObject({ status: 422, body: { errors: [{ field }] } });
  });

  test.each([
    { tool: 'refund', input: { id: 'A-1' } },
    { tool: 'refund', input: { id: '' }, fixedInput: true },
    { tool: 'current_time', input: {} },
  ])('the node %j is meant to have a fixed input', async (node) => {
    const { builder } = await site().organisation();
    await builder.define({ tools: { refund: refund() } });
    expect((await builder.put('/agents/flow', flowOf(node))).status).toBe(200);
  });

  test('what was stored before still opens, and neither passes nor sends anything by mistake', async () => {
    const [{ id, builder }, api] = [await site().organisation(), await httpServer()];
    await builder.define(project({ tools: { refund: apiAt(api.url) } }));
    await builder.define({ agents: { flow: flowOf({ tool: 'refund' }) } });
    const { workspaces, sealer } = await site().platform();
    await workspaces.change(id, async (trx, workspace) => {
      for (const [kind, name, settings] of [
        ['tools', 'refund', apiAt(api.url, { ...MISSPELT, ...IDLE_RULE })],
        ['agents', 'flow', flowOf({ tool: 'refund', input: { id: '{input.*.id}' } })],
      ])
        await writeEntry(trx, id, { ...workspace.get(kind, name), settings, revision: 9 }, sealer);
    });

    for (const path of ['/tools/refund', '/agents/flow', '/evaluations/checks', '/project'])
      expect((await builder.get(path)).status, path).toBe(200);
    const asked = await builder.post('/v1/chat/completions', {
      model: 'flow',
      messages: [{ role: 'user', content: 'Go.' }],
    });
    expect([asked.text, api.requests]).toEqual([expect.stringContaining('cannot be filled in'), []]);
    expect((await builder.post('/tools/refund/call', { input: { id: 'A-1' } })).body.ok).toBe(true);
    const run = await builder.post('/evaluations/checks/runs');
    expect(run).toMatchObject({ status: 422, text: expect.stringContaining('could match no call') });
    expect(run.text).not.toContain('secret_id');
  });

  test('a run ends although its regular expression backtracks', async () => {
    const { builder } = await site().organisation();
    const model = scripted(
      [],
      'Your refund has been approved and will reach your account within five working days.',
    );
    await builder.define(project({ model, scenarios: [oneStep({ matches: String.raw`^(\w+\s?)+$` })] }));
    expect((await finishedRun(builder)).summary.failed).toBe(1);
  });
});
