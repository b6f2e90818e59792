import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import { eventually, ownPostgres } from '../../../test/databases.ts';
import { Site } from '../../../test/server.ts';
import {
  apiAt,
  barrier,
  FIXED,
  modelAt,
  project,
  reaching,
  scenarios,
  start,
} from '../../../test/server-runs.ts';
import { answer, call, httpServer, modelServer, sendJson } from '../../../test/servers.ts';

const postgres = await ownPostgres('killing workers');

const SCENARIOS = 120;
const SLOTS = 4;

/**
 * Every scenario calls the simulated "refund", and every other one then calls "note", which really writes.
 * `interrupt` holds each busy slot at the model or inside a real call, causes a fault, and lets them go on.
 */
async function runOn(site) {
  let hold = { held: 0, passed: Promise.resolve() };
  async function pass() {
    hold.held++;
    await hold.passed;
    await sleep(5);
  }
  const api = await httpServer((_request, response) => pass().then(() => sendJson(response, {})));
  const model = await modelServer(async ({ messages }) => {
    const id = /Case (\d+)/.exec(JSON.stringify(messages))[1];
    const turn = messages.filter(({ role }) => role === 'assistant').length;
    const writes = Number(id) % 2 === 0;
    if (turn === 0) return call('refund', { id });
    if (turn === 1 && writes) return call('note', { id });
    if (!writes) await pass();
    return answer('Done.');
  });
  const { builder } = await site.organisation();
  const tools = { refund: apiAt(`${api.url}/refund`, { simulation: FIXED }), note: apiAt(`${api.url}/note`) };
  await builder.define(
    project({ model: modelAt(model), tools, scenarios: scenarios(SCENARIOS, { called: 'refund' }) }),
  );

  let path;
  async function interrupt(slots, fault) {
    const { open, passed } = barrier();
    hold = { held: 0, passed };
    path ??= await start(builder);
    await eventually(() => expect(hold.held).toBeGreaterThanOrEqual(slots));
    await fault(open);
    open();
  }

  async function expectEachOnce() {
    const { summary } = await reaching(builder, path);
    const { items } = (await builder.get(`${path}/attempts?limit=500`)).body;
    expect(items.map(({ scenario }) => scenario)).toEqual(scenarios(SCENARIOS).map(({ name }) => name));
    const errored = items.filter(({ status }) => status !== 'passed');
    expect(summary).toMatchObject({ total: SCENARIOS, passed: SCENARIOS - errored.length, failed: 0 });
    for (const { error } of errored) expect(error).toContain('had begun a real call to "note"');
    expect(new Set(api.requests.map(({ url }) => url))).toEqual(new Set(['/note']));
    const noted = api.requests.map(({ body }) => Number(JSON.parse(body).id));
    expect(noted.toSorted((a, b) => a - b)).toEqual(
      Array.from({ length: SCENARIOS / 2 }, (_, index) => index * 2),
    );
    return errored.length;
  }
  return { interrupt, expectEachOnce };
}

function siteAt(place) {
  const site = new Site(place);
  onTestFinished(() => site.close(), 60_000);
  return site;
}

const flagsWith = (...more) => ['--allow-host', '127.0.0.1', ...more];

test('the embedded server is killed twice in mid-run, and every attempt is recorded once', async () => {
  const site = siteAt({ kind: 'sqlite', folder: folderWith().folder });
  const serve = () => site.serve(flagsWith('--concurrency', String(2 * SLOTS)));
  await serve();
  const { interrupt, expectEachOnce } = await runOn(site);
  await interrupt(2 * SLOTS, () => site.server.stop());
  await Promise.all([interrupt(1, () => sleep(200).then(() => site.server.stop())), serve()]);
  await serve();
  expect(await expectEachOnce()).toBeGreaterThan(0);
});

test.skipIf(!postgres)(
  'a worker is killed, then the server, then PostgreSQL crashes, and every attempt is recorded once',
  async () => {
    const site = siteAt({ kind: 'postgres', url: postgres.url });
    const serve = () => site.serve(flagsWith('--concurrency', String(SLOTS)));
    const work = () => site.start(['worker', '--concurrency', String(SLOTS)], /worker is ready/);
    const [, doomed, survivor] = await Promise.all([serve(), work(), work()]);
    const { interrupt, expectEachOnce } = await runOn(site);

    await interrupt(3 * SLOTS, () => doomed.stop());
    await interrupt(2 * SLOTS, () => site.server.stop().then(serve));
    await interrupt(SLOTS, async (letGo) => {
      await postgres.stop();
      // These attempts end, and try to claim and to be recorded, while there is no store.
      letGo();
      await eventually(async () => expect((await site.nobody.get('/healthz?ready=true')).status).toBe(503));
      await sleep(1000);
      await postgres.start();
    });

    expect(await expectEachOnce()).toBeGreaterThan(0);
    expect([survivor.child.exitCode, site.server.child.exitCode]).toEqual([null, null]);
  },
);
