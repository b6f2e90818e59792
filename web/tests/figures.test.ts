import { describe, expect, test } from 'vitest';
import { appFor } from '../../test/app.ts';
import { personIn } from '../../test/people.ts';
import {
  barrier,
  finishedRun,
  modelAt,
  project,
  reaching,
  scenarios,
  scripted,
  start,
} from '../../test/server-runs.ts';
import { httpServer, modelServer, sendJson } from '../../test/servers.ts';

const app = await appFor('the figures of runs in the app');

const SCENARIOS = [...scenarios(4, { contains: 'Yes' }), { name: 'bare', steps: [{ say: 'Case 0' }] }];
/** It has no reply for the other scenarios, so their attempts are errored. */
const SHAKY = { provider: 'scripted', replies: [{ when: 'Case 0', replies: ['Yes'] }] };

describe.skipIf(app.isMissing)('in the app', () => {
  const site = app.store.shared();

  test('errors qualify a pass rate, a scenario with no checks is shown as such, and a change says what differed', async () => {
    const organisation = await site().organisation();
    const { admin } = organisation;
    await admin.define(project({ model: scripted([], 'Yes'), scenarios: SCENARIOS }));
    await finishedRun(admin);
    await admin.put('/models/main', SHAKY);
    const { path } = await finishedRun(admin);
    await reaching(admin, await start(admin, { model: 'main' }, 'trials'));

    const { page, sees, go, card } = await app.visit(site(), organisation, 'viewer', `${path}?attempt=4`);
    await card('Pass rate').sees('25% to 100%: 3 could not be run');
    await sees('Since the last run, which passed 100%: of the scenarios that ran, none changed.');
    await sees('What differs between the two runs: the model.');
    await sees('1 of 4 attempts passed');
    await sees('This scenario has no checks');
    await card('Attempts').choose('Status', 'Errored');
    await card('Attempts').sees(/^3 of 5$/);
    await card('Attempts').field('Search').fill('S2');
    await card('Attempts').sees(/^1 of 5$/);
    await go('/evaluations/checks');
    await card('Runs').row('25% to 100%').sees('3 could not be run');
    await card('Trials').sees('25% to 100%: 3 could not be run');
    await page.locator('.recharts-line-dot').last().hover({ force: true });
    await card('Pass rate over time').sees('25% to 100%: 3 could not be run');
  });

  test("a notice's link opens its run in its organisation, and a webhook that fails is shown while it is tried again", async () => {
    const [other, organisation] = [await site().organisation(), await site().organisation()];
    const hook = await httpServer((_request, response) => sendJson(response, {}, 503));
    await organisation.admin.define(
      project({ model: SHAKY, scenarios: SCENARIOS.slice(1, 2), notify: { webhook: hook.url } }),
    );
    const { path } = await finishedRun(organisation.admin);
    await reaching(organisation.admin, `${path}/notices`, { items: [{ error: expect.any(String) }] });

    const { person, page, sees, at } = await app.visit(site(), other, 'builder', '/runs', { locale: 'es' });
    await at('Ejecuciones');
    await personIn(site(), organisation, 'builder', person.email);
    await page.goto(JSON.parse(hook.requests[0].body).url);
    await sees('aún no se ha entregado, y se volverá a intentar. El webhook respondió HTTP 503.');
  });

  test('a stopped trial offers no export of its own, and its runs do', async () => {
    const organisation = await site().organisation();
    const { admin } = organisation;
    await admin.define(project({ model: modelAt(await modelServer(() => barrier().passed)) }));
    const path = await start(admin, { model: 'main' }, 'trials');
    await admin.post(`${path}/cancel`);
    await reaching(admin, path, { status: 'cancelled' });

    const { page, sees, named, card, press, dialog } = await app.visit(site(), organisation, 'builder', path);
    await sees('It ended before it had a verdict.');
    expect(await named('button', 'Export').count()).toBe(0);
    await card('Baseline').follow('Open its run');
    await press('Export');
    const [download] = await Promise.all([page.waitForEvent('download'), dialog.press('JUnit')]);
    expect(await download.failure()).toBeNull();
  });
});
