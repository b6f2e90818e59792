import { describe, expect, test } from 'vitest';
import { eventually } from '../../../../test/databases.ts';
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
import { answer, httpServer, lastMessage, modelServer } from '../../../../test/servers.ts';
import { Tally } from '../../../evaluation/tally.ts';
import { deleteRunsBefore } from '../../../platform/runs/retention.ts';
import { scheduledRun } from '../../../platform/runs/scheduled.ts';

const stores = await storesFor('runs on the server');

const refused = (status, field) => ({ status, body: { errors: [{ field }] } });
const idsIn = ({ body }) => body.items.map(({ id }) => id);

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  test('a run calls the tools that have no simulated version, and never those that have one', async () => {
    const { builder } = await site().organisation();
    const shop = await httpServer();
    const tools = {
      refund: apiAt(`${shop.url}/refund`, { simulation: FIXED }),
      note: apiAt(`${shop.url}/note`),
    };
    await builder.define(
      project({ model: scripted(['refund', 'note']), tools, scenarios: scenarios(3, { called: 'refund' }) }),
    );
    const run = await finishedRun(builder);
    expect(run).toMatchObject({
      ...{
        evaluation: 'checks',
        planned: 3,
        scripted: true,
        startedBy: { type: 'member', id: builder.memberId },
      },
      summary: { total: 3, passed: 3, passRate: 1 },
      plan: { tools: [{ answeredBy: 'simulation' }, { answeredBy: 'real' }] },
    });
    expect(run.attempts[0].steps[0].toolsUsed).toMatchObject([
      { tool: 'refund', simulated: true, output: FIXED.json },
      { tool: 'note', simulated: false, ok: true },
    ]);
    expect(shop.requests.map(({ url }) => url)).toEqual(['/note', '/note', '/note']);
  });

  test('a run is compared with the last decided outcomes, says what differed, and leaves out what has no checks', async () => {
    const { builder } = await site().organisation();
    const own = [...scenarios(3, { contains: 'Yes' }), { name: 'bare', steps: [{ say: 'Case 0' }] }];
    await builder.define(project({ model: scripted([], 'Yes'), scenarios: own }));
    await finishedRun(builder);
    await builder.put('/models/main', {
      provider: 'scripted',
      replies: [{ when: 'Case 0', replies: ['Yes'] }],
    });
    const { summary } = await finishedRun(builder, { repeat: 2 });
    expect(summary).toMatchObject({ passed: 2, errored: 4, unchecked: 2, passRateRange: [1 / 3, 1] });

    await builder.put('/models/main', scripted([], 'No'));
    const last = await finishedRun(builder);
    expect(last.changes).toMatchObject({
      regressed: ['s0', 's1', 's2'],
      summaryBefore: { errored: 4 },
      differences: [{ what: 'model' }],
    });
    expect(last.conditions).toBeUndefined();
  });

  test('attempts are paged in order, and the stored summary is the one that they add up to', async () => {
    const { builder } = await site().organisation();
    let asked = 0;
    const model = await modelServer(() => {
      if (++asked % 7 === 0) return (response) => response.writeHead(400).end();
      return answer(asked % 3 === 0 ? 'No.' : 'Yes.');
    });
    await builder.define(project({ model: modelAt(model), scenarios: scenarios(6, { contains: 'Yes' }) }));
    const { path, summary, attempts, figures } = await finishedRun(builder, { repeat: 4, concurrency: 7 });
    const tally = new Tally(4);
    for (const attempt of attempts) tally.add(attempt);
    const { passK, interval: _interval, passRate: _passRate, ...counts } = tally.summary();
    expect(summary).toMatchObject({
      ...counts,
      total: 24,
      passK: passK.map((chance) => expect.closeTo(chance)),
    });
    expect(figures.flaky).toEqual(tally.figures().flaky);
    expect(attempts.map(({ scenario, repeat }) => scenario + repeat).slice(3, 6)).toEqual([
      's04',
      's11',
      's12',
    ]);

    const first = (await builder.get(`${path}/attempts?limit=20`)).body;
    const rest = (await builder.get(`${path}/attempts?cursor=${first.next}`)).body;
    expect([[...first.items, ...rest.items], rest.next]).toEqual([attempts, null]);
    const failed = (await builder.get(`${path}/attempts?status=failed`)).body.items;
    expect(failed).toEqual(attempts.filter(({ status }) => status === 'failed'));
    expect((await builder.get(`${path}/attempts/5`)).body).toEqual(attempts[5]);
    for (const position of ['24', '-1', '99999999999'])
      expect((await builder.get(`${path}/attempts/${position}`)).status).toBe(404);
  });

  test('a page of large attempts ends early', async () => {
    const { builder } = await site().organisation();
    await builder.define(project({ model: scripted([], 'x'.repeat(800_000)) }));
    const { path, attempts } = await finishedRun(builder, { repeat: 3 });
    const { next } = (await builder.get(`${path}/attempts`)).body;
    expect(attempts).toHaveLength(2);
    expect((await builder.get(`${path}/attempts?cursor=${next}`)).body.items).toMatchObject([{ repeat: 3 }]);
  });

  test('NUL and half a surrogate pair are read back and exported, and an echoed key is not', async () => {
    const { builder } = await site().organisation();
    const odd = 'a\u0000b\ud83dc';
    const model = await modelServer([answer(`${odd} planted-key`)]);
    const own = [{ ...scenarios(1)[0], name: odd }];
    await builder.define(project({ model: modelAt(model, { apiKey: 'planted-key' }), scenarios: own }));
    const { path, attempts } = await finishedRun(builder);
    const expected = [{ scenario: odd, steps: [{ output: `${odd} [secret]` }] }];
    expect(attempts).toMatchObject(expected);
    expect((await builder.get(`${path}/export`)).body).toMatchObject({ attempts: expected });
    const marks = {
      html: '<!doctype',
      markdown: '1 of 1 attempt passed',
      junit: '<testcase',
      csv: 'scenario,repeat',
    };
    for (const [format, mark] of Object.entries(marks)) {
      const { text, headers } = await builder.get(`${path}/export?format=${format}`);
      expect(text).toContain(mark);
      expect(text).not.toContain('planted-key');
      expect(headers.get('content-disposition')).toMatch(/^attachment/);
    }
    const { db } = await site().platform();
    expect(JSON.stringify(await db.selectFrom('run_details').selectAll().execute())).not.toContain(
      'planted-key',
    );
  });

  test('a request that is refused names its field, and makes no run', async () => {
    const { builder, viewer } = await site().organisation();
    await builder.define(
      project({ tools: { refund: apiAt('https://shop.example') }, scenarios: scenarios(1001) }),
    );
    const path = '/evaluations/checks/runs';
    for (const body of [
      { strict: true },
      { only: ['s'] },
      { budget: 1 },
      { repeat: 1000 },
      { concurrency: 0 },
      { repaet: 2 },
    ])
      expect(await builder.post(path, body)).toMatchObject(refused(422, Object.keys(body)[0]));
    expect((await builder.post(path, {}, { 'ensayo-rehearsal': '1' })).status).toBe(403);
    expect((await viewer.post(path)).status).toBe(403);
    expect((await builder.get('/runs')).body.items).toEqual([]);
  });

  test('a run says what changed since the last whole one, and history is tied to the evaluation, not its name', async () => {
    const { builder } = await site().organisation();
    let failing = 'Case 0';
    const model = await modelServer((body) => answer(lastMessage(body).includes(failing) ? 'No.' : 'Yes.'));
    const definitions = project({ model: modelAt(model), scenarios: scenarios(2, { contains: 'Yes' }) });
    await builder.define(definitions);
    const first = await finishedRun(builder);
    failing = 'Case 1';
    const partial = await finishedRun(builder, { only: 's0' });
    const last = await finishedRun(builder);
    expect(partial).toMatchObject({ partial: true, planned: 1, changes: { removed: [] } });
    expect(last.changes).toMatchObject({ since: first.id, fixed: ['s0'], regressed: ['s1'] });
    const page = await builder.get('/evaluations/checks/runs?limit=2');
    expect(idsIn(page)).toEqual([last.id, partial.id]);
    expect(idsIn(await builder.get(`/evaluations/checks/runs?cursor=${page.body.next}`))).toEqual([first.id]);

    await builder.delete('/evaluations/checks');
    await builder.define(definitions);
    const anew = await finishedRun(builder);
    expect(anew.changes).toBeUndefined();
    expect(idsIn(await builder.get('/evaluations/checks/runs'))).toEqual([anew.id]);
    expect(idsIn(await builder.get('/runs'))).toHaveLength(4);
  });

  test('a deleted target fails closed, and a new tool of its name inherits nothing', async () => {
    const { builder } = await site().organisation();
    const shop = await httpServer();
    const tools = {
      staging: apiAt(`${shop.url}/staging`),
      refund: apiAt(shop.url, { simulation: { type: 'tool', tool: 'staging' } }),
    };
    await builder.define(project({ model: scripted(['refund']), tools, uses: ['refund'] }));
    const broken = [{ status: 'errored', steps: [{ toolsUsed: [{ ok: false, simulated: true }] }] }];
    await builder.delete('/tools/staging');
    expect((await finishedRun(builder)).attempts).toMatchObject(broken);
    await builder.put('/tools/staging', tools.staging);
    expect((await finishedRun(builder)).attempts).toMatchObject(broken);
    const { body: read } = await builder.get('/tools/refund');
    expect(read.meta.warnings).toEqual([expect.stringContaining('is not the one that was chosen')]);
    await builder.define({ tools: { refund: { ...read, description: 'Edited.' } } });
    const run = await finishedRun(builder);
    expect(run).toMatchObject({ attempts: broken, warnings: [expect.not.stringContaining('calculator')] });

    await builder.define({ agents: { support: { model: 'main', tools: ['refund', 'calculator'] } } });
    await builder.delete('/tools/refund');
    await builder.put('/tools/refund', apiAt(shop.url));
    expect((await finishedRun(builder)).plan.tools).toMatchObject([{ tool: 'calculator' }]);
    await builder.define({ agents: { support: (await builder.get('/agents/support')).body } });
    expect((await finishedRun(builder)).plan.tools).toMatchObject([{ tool: 'calculator' }]);
    expect(shop.requests).toEqual([]);
  });

  test('only an admin replaces a built-in tool that is in use or simulated, and is warned', async () => {
    const { admin, builder } = await site().organisation();
    await builder.define(project({ uses: ['calculator'] }));
    await admin.put('/builtins/send_email/simulation', { type: 'fixed', text: 'Sent.' });
    const replace = (client, name) => client.put(`/tools/${name}`, apiAt('https://shop.example'));
    for (const name of ['calculator', 'send_email']) {
      expect((await replace(builder, name)).status).toBe(403);
      expect((await replace(admin, name)).body.meta.warnings).toEqual([expect.stringContaining('replaces')]);
    }
    expect((await replace(builder, 'web_search')).status).toBe(200);
  });

  test("the rights of the agent's saver are checked at each call", async () => {
    const { admin, builder } = await site().organisation();
    const shop = await httpServer(async (_request, response) => {
      await admin.put('/tools/note/shares', { organisation: 'none' });
      response.end('Noted.');
    });
    await admin.put('/tools/note', apiAt(shop.url));
    await builder.define(project({ model: scripted(['note', 'note']), uses: ['note'] }));
    const { attempts } = await finishedRun(admin);
    expect(attempts[0].steps[0].toolsUsed).toMatchObject([{ ok: true }, { ok: false, notMade: true }]);
    expect(shop.requests).toHaveLength(1);
  });

  test('a run that is due records its due time, and fails with the reason if it cannot start', async () => {
    const { builder, viewer, id } = await site().organisation();
    const platform = await site().platform();
    const dueAt = '2026-03-29T01:00:00.000Z';
    async function fire() {
      const workspace = await platform.workspaces.current(id);
      const commit = await scheduledRun(
        platform,
        workspace,
        workspace.get('evaluations', 'checks'),
        new Date(dueAt),
      );
      await platform.db.transaction().execute(commit);
      return `/runs/${idsIn(await builder.get('/runs'))[0]}`;
    }
    await builder.define(project({ tools: { refund: apiAt('https://shop.example') }, strict: true }));
    const failed = await fire();
    const startedBy = { type: 'schedule', dueAt };
    expect((await builder.get(failed)).body).toMatchObject({
      status: 'failed',
      startedBy,
      error: expect.stringContaining('refund'),
    });
    expect((await viewer.get(failed)).body.error).toBeUndefined();
    expect((await builder.get(`${failed}/export?format=junit`)).text).toContain('errors="1"');
    await builder.put('/tools/refund', apiAt('https://shop.example', { simulation: FIXED }));
    await reaching(builder, await fire(), { status: 'finished', startedBy });
  });

  test('deleting a run, or all that ended before a date, takes their attempts too', async () => {
    const { builder } = await site().organisation();
    const platform = await site().platform();
    await builder.define(project());
    const [gone, old] = [await finishedRun(builder), await finishedRun(builder)];
    const trial = await reaching(builder, await start(builder, { model: 'main' }, 'trials'));
    const recent = await finishedRun(builder);
    expect((await builder.delete(gone.path)).status).toBe(204);
    expect((await builder.get(gone.path)).status).toBe(404);

    await deleteRunsBefore(platform, new Date(trial.finishedAt));
    expect(idsIn(await builder.get('/runs'))).toEqual([recent.id]);
    expect((await builder.get(`/runs/${trial.baseline.id}`)).status).toBe(200);
    await deleteRunsBefore(platform, new Date(recent.finishedAt));
    expect(idsIn(await builder.get('/trials'))).toEqual([]);
    const ids = [gone, old, trial.baseline, trial.candidate, recent].map(({ id }) => id);
    const left = platform.db.selectFrom('attempts').select('run_id').where('run_id', 'in', ids);
    await eventually(async () => expect(await left.execute()).toEqual([{ run_id: recent.id }]));
  });
});
