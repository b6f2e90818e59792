import { describe, expect, test } from 'vitest';
import { xmlCall } from '../../../../test/agents.ts';
import { storesFor } from '../../../../test/server.ts';
import {
  apiAt,
  FIXED,
  finishedRun,
  modelAt,
  project,
  reaching,
  scenarios,
  scripted,
  start,
} from '../../../../test/server-runs.ts';
import { answer, call, httpServer, lastMessage, modelServer } from '../../../../test/servers.ts';

const stores = await storesFor('who sees what of a run');

const api = (settings) => apiAt('https://shop.example', settings);
const by = (tool) => ({ type: 'tool', tool });

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  test('a viewer sees the tools used and which checks passed, but nothing that was said', async () => {
    const [{ builder, viewer, member }, other] = [await site().organisation(), await site().organisation()];
    const model = await modelServer((body) => {
      const last = lastMessage(body);
      if (last.includes('Break')) return (response) => response.writeHead(400).end('planted refusal');
      return last.includes('<observation>')
        ? answer('planted answer')
        : call('refund', { id: 'planted input' });
    });
    const own = [
      ...scenarios(1, { contains: 'Sorry' }),
      { name: 'broken', steps: [{ say: 'Break.' }] },
      { name: 'played', user: { goal: 'A refund.', maxSteps: 1 } },
    ];
    const tools = { refund: api({ simulation: { type: 'fixed', text: 'planted output' } }) };
    await builder.define({ models: { user: scripted([], 'planted words') } });
    await builder.define(project({ model: modelAt(model), tools, scenarios: own, userModel: 'user' }));
    const { path } = await finishedRun(builder);
    const trial = await start(builder, { model: 'main' }, 'trials');
    expect((await reaching(builder, trial)).firstError).toContain('planted refusal');

    const paths = [
      ...[path, trial].flatMap((each) => [each, `${each}/progress`, `${each}/export`]),
      ...[`${path}/attempts`, `${path}/attempts/0`],
    ];
    const whole = (await builder.get(`${path}/attempts`)).text;
    for (const what of ['refusal', 'answer', 'input', 'output', 'words'])
      expect(whole).toContain(`planted ${what}`);
    for (const each of paths) {
      const { status, text } = await viewer.get(each);
      expect([each, status, text.includes('planted')]).toEqual([each, 200, false]);
      expect([(await member.get(each)).status, (await other.admin.get(each)).status]).toEqual([403, 404]);
    }
    const [step] = (await viewer.get(`${path}/attempts/0`)).body.steps;
    expect(step.toolsUsed).toEqual([{ id: 'call_1', tool: 'refund', ok: true, simulated: true }]);
    expect(step.checks).toEqual([{ passed: false }]);
    for (const each of [path, trial]) {
      expect((await viewer.get(`${each}/export?format=html`)).status).toBe(403);
      expect((await other.admin.post(`${each}/cancel`)).status).toBe(404);
      expect((await other.admin.delete(each)).status).toBe(404);
    }
  });

  test('to someone who may not read a tool, its plan is the same whatever its simulated version', async () => {
    const { admin, builder } = await site().organisation();
    const output = { type: 'object', required: ['never'] };
    const hidden = (simulation) => ({
      refund: api({ simulation, output }),
      ask: { type: 'agent', agent: 'billing', simulation },
    });
    const checks = scenarios(1, { called: 'inner' }, { called: 'refund' }, { called: 'stagin' });
    await admin.define({
      models: { main: scripted() },
      tools: {
        inner: api(),
        staging: apiAt('https://staging.example'),
        gated: apiAt('https://gated.example', { approval: true }),
        open: api(),
      },
      agents: { billing: { model: 'main', tools: ['inner'] } },
    });
    await admin.define(
      project({
        tools: {
          ...hidden({ type: 'none' }),
          led: apiAt('https://led.example', { simulation: by('refund') }),
          far: apiAt('https://far.example', { simulation: by('led') }),
        },
        uses: ['refund', 'ask', 'far', 'open'],
        scenarios: [{ ...checks[0], simulations: { inner: FIXED } }],
      }),
    );
    for (const tool of ['refund', 'ask']) await admin.put(`/tools/${tool}/shares`, { organisation: 'use' });

    const seen = { admin: new Set(), builder: new Set() };
    for (const simulation of [{ type: 'none' }, FIXED, by('staging'), by('gated'), by('nothing')]) {
      await admin.define({ tools: hidden(simulation) });
      const path = await start(builder);
      await reaching(builder, path);
      for (const [name, client] of Object.entries({ admin, builder })) {
        const [run, exported] = [(await client.get(path)).body, (await client.get(`${path}/export`)).body];
        const plan = await client.get('/evaluations/checks/plan');
        const refusal = await client.post('/evaluations/checks/runs', { strict: true });
        seen[name].add(JSON.stringify([plan.body, run.plan, run.warnings, exported.plan, refusal.body]));
      }
    }
    expect([seen.admin.size, seen.builder.size]).toEqual([5, 1]);
    expect((await builder.get('/evaluations/checks/plan')).body.tools).toMatchObject([
      { tool: 'refund', answeredBy: 'hidden' },
      { tool: 'ask', answeredBy: 'hidden' },
      { tool: 'far', answeredBy: 'tool', target: 'led', reason: expect.not.stringContaining('fixed') },
      { tool: 'open', answeredBy: 'real' },
    ]);

    await admin.define({ tools: { ...hidden({ type: 'none' }), open: api({ readOnly: true }) } });
    const { body } = await builder.post('/evaluations/checks/runs', { strict: true });
    expect(body).toMatchObject({ code: 'strict_refusal', detail: expect.not.stringContaining('refund') });
  });
});

describe('on one store', () => {
  const site = stores[0].shared();

  test('a builder sees of each call what chat would show, in attempts, trials and every export', async () => {
    const { admin, builder } = await site().organisation();
    const shop = await httpServer((_request, response) => response.end('planted output'));
    const dropping = await httpServer((_request, response) => response.destroy());
    const noRule = { type: 'rules', rules: [{ when: { id: 'other' }, text: 'never' }] };
    await admin.put(
      '/files/seed.sql',
      "create table notes (text); insert into notes values ('planted row');",
    );
    const tools = {
      closed: apiAt(shop.url),
      broken: api({ simulation: noRule }),
      planted_target: apiAt(shop.url),
      led: api({ simulation: by('planted_target') }),
      middle: api({ simulation: by('closed') }),
      far: api({ simulation: by('middle') }),
      lost: api({ simulation: by('planted_missing') }),
      down: apiAt(`${dropping.url}/planted`),
      overridden: api(),
      open: api({ simulation: FIXED }),
      base: {
        type: 'sql',
        connection: 'postgres://db.example/a',
        simulation: { type: 'sandbox', seed: 'upload:seed.sql' },
      },
    };
    const called = ['closed', 'broken', 'led', 'far', 'lost', 'down', 'overridden', 'open'];
    const calls = called.map((tool) => xmlCall(tool, { id: tool === 'closed' ? 'planted input' : 'A-1' }));
    await admin.define(
      project({
        model: { provider: 'scripted', replies: [...calls, 'Done.'] },
        tools,
        uses: [...called, 'base'],
        simulations: { overridden: noRule },
        scenarios: scenarios(
          1,
          { notCalled: 'closed' },
          { sql: 'select * from notes', equals: 1 },
          { notCalled: 'down' },
        ),
      }),
    );
    const { path, attempts } = await finishedRun(builder);
    const trial = await start(builder, { model: 'main' }, 'trials');
    await reaching(builder, trial);
    expect(attempts).toEqual((await admin.get(`${path}/attempts`)).body.items);

    const levels = {
      none: ['closed', 'broken', 'planted_target'],
      use: ['led', 'lost', 'down', 'overridden', 'base'],
    };
    for (const [organisation, names] of Object.entries(levels))
      for (const name of names) await admin.put(`/tools/${name}/shares`, { organisation });
    const whole = (await admin.get(`${path}/attempts`)).text;
    for (const what of [' input', ' output', ' row', '_target', '_missing'])
      expect(whole).toContain(`planted${what}`);
    expect(whole).toContain('127.0.0.1');
    const exports = ['json', 'html', 'markdown', 'junit', 'csv'].map(
      (format) => `${path}/export?format=${format}`,
    );
    for (const each of [`${path}/attempts`, `${path}/attempts/0`, ...exports, trial, `${trial}/export`]) {
      const { status, text } = await builder.get(each);
      expect([each, status, /planted.*|127\.0\.0\.1:.*/.exec(text)?.[0]]).toEqual([each, 200, undefined]);
    }
    const [{ toolsUsed, checks }] = (await builder.get(`${path}/attempts/0`)).body.steps;
    expect(toolsUsed).toMatchObject([
      { tool: 'closed', simulated: false, ok: true, hidden: true },
      { tool: 'broken', simulated: true, ok: false, hidden: true },
      { tool: 'led', simulated: true, hidden: true },
      { tool: 'far', simulated: true, hidden: true },
      { tool: 'lost', simulated: true, error: expect.stringContaining('An admin can see it') },
      { tool: 'down', simulated: false, error: expect.stringContaining('[address]') },
      { tool: 'overridden', error: expect.stringContaining('no rule matches') },
      { tool: 'open', input: { id: 'A-1' }, output: FIXED.json },
    ]);
    expect(checks[2]).toEqual({
      passed: false,
      reason: expect.stringContaining('An admin can see it'),
      reasonData: { code: 'live.hiddenError' },
    });
  });

  /** A run by an admin, whose agent makes these calls. A builder may read "open", and may not even use "closed". */
  async function runWithClosedTool(calls, ...checks) {
    const { admin, builder } = await site().organisation();
    const tools = { open: api({ simulation: FIXED }), closed: api({ simulation: FIXED }) };
    await admin.define(project({ model: scripted(calls), tools, scenarios: scenarios(1, ...checks) }));
    await admin.put('/tools/closed/shares', { organisation: 'none' });
    const { id, path } = await finishedRun(admin);
    async function reasonsFor(client) {
      const [step] = (await client.get(`${path}/attempts/0`)).body.steps;
      return step.checks.map(({ reason }) => reason);
    }
    return { id, admin, builder, reasonsFor };
  }

  const WITHHELD = expect.stringContaining('An admin can see it');

  test("beside a hidden call, a check's reason is shown only if it names readable tools and quotes nothing", async () => {
    const checks = [{ called: 'open' }, { called: 'closed' }, { contains: 'Sorry' }];
    const { builder, reasonsFor } = await runWithClosedTool(['open', 'closed'], ...checks);
    expect(await reasonsFor(builder)).toEqual(['"open" was called.', WITHHELD, WITHHELD]);
  });

  test('a reason that was stored as text alone is shown only to those who may read every tool', async () => {
    const { id, admin, builder, reasonsFor } = await runWithClosedTool(['open'], { called: 'open' });
    expect(await reasonsFor(builder)).toEqual(['"open" was called.']);
    const { db } = await site().platform();
    const stored = await db
      .selectFrom('attempts')
      .select('record')
      .where('run_id', '=', id)
      .executeTakeFirst();
    const record = JSON.stringify(JSON.parse(stored.record), (key, value) =>
      key === 'reasonData' ? undefined : value,
    );
    await db.updateTable('attempts').set({ record }).where('run_id', '=', id).execute();
    expect(await reasonsFor(builder)).toEqual([WITHHELD]);
    expect(await reasonsFor(admin)).toEqual(['"open" was called.']);
  });
});
