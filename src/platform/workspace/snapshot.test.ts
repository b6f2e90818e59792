import { describe, expect, test } from 'vitest';
import { storesFor } from '../../../test/server.ts';
import { crmServer } from '../../../test/server-connectors.ts';
import { apiAt, finishedRun, project, scripted } from '../../../test/server-runs.ts';
import { httpServer } from '../../../test/servers.ts';
import { assemble } from './assembly.ts';
import { snapshotOf } from './snapshot.ts';

const [store] = await storesFor('lost references');

describe('a lost reference', () => {
  const site = store.shared();

  test("a new connector with a deleted one's name answers for nothing, even where an agent has it", async () => {
    const { builder } = await site().organisation();
    const [crm, staging] = [await crmServer(['post', 'create']), await crmServer(['post', 'create'])];
    const defaultSimulation = { type: 'connector', connector: 'staging' };
    await builder.define({
      connectors: { staging: staging.settings, crm: { ...crm.settings, defaultSimulation } },
    });
    await builder.delete('/connectors/staging');
    await builder.define({ connectors: { staging: staging.settings } });
    await builder.define(project({ uses: ['crm', 'staging'] }));

    const { plan } = await finishedRun(builder);
    expect(plan.tools[0]).toMatchObject({
      tool: 'crm_create',
      reason: expect.stringMatching(/will fail.*not the one chosen/),
    });
    const { body } = await builder.get('/connectors/crm');
    expect(body.defaultSimulation.connector).toBe('staging (not the one chosen)');
  });

  test("a flow does not call a new tool with a deleted one's name until it is chosen", async () => {
    const { builder } = await site().organisation();
    const shop = await httpServer();
    const tools = { refund: apiAt(shop.url) };
    const support = { type: 'flow', nodes: [{ name: 'pay', tool: 'refund', input: { id: '{input}' } }] };
    await builder.define({ ...project({ model: scripted(), tools }), agents: { support } });
    await builder.delete('/tools/refund');
    await builder.define({ tools });

    const refused = await builder.post('/evaluations/checks/runs');
    expect([refused.status, refused.body.detail]).toEqual([422, expect.stringContaining('has been deleted')]);
    expect(shop.requests).toEqual([]);
    await builder.define({ agents: { support } });
    await finishedRun(builder);
    expect(shop.requests).toHaveLength(1);
  });

  test('a snapshot of format 1 opens, and what was withheld in it stays withheld', async () => {
    const { id, builder } = await site().organisation();
    await builder.define({ tools: { ask: { type: 'sql', connection: 'postgres://db.example/shop' } } });
    const platform = await site().platform();
    const workspace = await platform.workspaces.current(id);
    const { entries } = snapshotOf(workspace, workspace.list('tools'));
    Object.assign(entries[0].settings, {
      connection: 'upload:shop.db (no longer shared)',
      simulation: {
        type: 'tool',
        tool: 'staging (not the one chosen): choose it in ask, and save that again',
      },
    });

    const assembly = await assemble(platform, workspace, { format: 1, entries });
    await expect(assembly.tool('ask').execute('select 1', {})).rejects.toThrow(
      'may no longer use the file "shop.db"',
    );
  });
});
