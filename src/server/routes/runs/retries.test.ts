import { describe, expect, test } from 'vitest';
import { storesFor } from '../../../../test/server.ts';
import {
  apiAt,
  finishedRun,
  modelAt,
  project,
  reaching,
  scenarios,
  scripted,
} from '../../../../test/server-runs.ts';
import { answer, httpServer, lastMessage, modelServer } from '../../../../test/servers.ts';

const stores = await storesFor('retries on the server');

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  /** Three scenarios, after a run that passed them. `runFailing([1, 2])` gives "s0" one wrong answer and "s1" two. */
  async function afterPassingRun() {
    const [{ admin }, hook] = [await site().organisation(), await httpServer()];
    let wrongAnswersLeft = [];
    const model = await modelServer((request) => {
      const [, scenario] = /Case (\d)/.exec(lastMessage(request));
      return answer(wrongAnswersLeft[scenario]-- > 0 ? 'No.' : 'Yes.');
    });
    const own = scenarios(3, { contains: 'Yes' });
    await admin.define(project({ model: modelAt(model), scenarios: own, notify: { webhook: hook.url } }));
    function runFailing(wrongAnswers, body) {
      wrongAnswersLeft = wrongAnswers;
      return finishedRun(admin, body);
    }
    await runFailing([]);
    return { admin, hook, runFailing };
  }

  test('a scenario that passed before and fails now is tried once more, and regresses only if it fails again', async () => {
    const { admin, hook, runFailing } = await afterPassingRun();
    const { path, summary, changes, attempts, figures } = await runFailing([1, 2]);
    expect(changes).toMatchObject({ recovered: ['s0'], regressed: ['s1'] });
    expect(summary).toMatchObject({ total: 3, passed: 1, failed: 2 });
    expect(attempts.map(({ retry }) => retry?.status)).toEqual(['passed', 'failed', undefined]);
    const tries = attempts.flatMap((attempt) => (attempt.retry ? [attempt, attempt.retry] : attempt));
    expect(figures.usage.inputTokens).toBe(tries.reduce((sum, { usage }) => sum + usage.inputTokens, 0));

    await reaching(admin, `${path}/notices`, { items: [{ status: 'sent' }] });
    expect(JSON.parse(hook.requests[0].body).regressed).toEqual(['s1']);
    expect(hook.requests[0].body).not.toContain('"s0"');
    expect((await runFailing([0, 1])).attempts[1].retry).toBeUndefined();
  });

  test('a scenario that passes its retry brings no notice, and does not hide its later regression', async () => {
    const { admin, runFailing } = await afterPassingRun();
    const flaky = await runFailing([1]);
    expect((await admin.get(`${flaky.path}/notices`)).body.items).toEqual([]);
    const broken = await runFailing([2]);
    expect(broken.changes.regressed).toEqual(['s0']);
    await reaching(admin, `${broken.path}/notices`, { items: [{ status: 'sent' }] });
  });

  test('a scenario gets one retry, however many of its repeats fail', async () => {
    const { runFailing } = await afterPassingRun();
    const { attempts, changes } = await runFailing([9], { repeat: 4 });
    expect(attempts.filter(({ retry }) => retry)).toHaveLength(1);
    expect(changes).toMatchObject({ recovered: [], regressed: ['s0'] });
  });

  test('an attempt that made a real call which may write is not tried again', async () => {
    const [{ builder }, shop] = [await site().organisation(), await httpServer()];
    const [tools, own] = [{ refund: apiAt(shop.url) }, scenarios(1, { contains: 'Yes' })];
    await builder.define(project({ model: scripted(['refund'], 'Yes.'), tools, scenarios: own }));
    await finishedRun(builder);
    await builder.put('/models/main', scripted(['refund'], 'No.'));
    expect((await finishedRun(builder)).changes.regressed).toEqual(['s0']);
    expect(shop.requests).toHaveLength(2);
  });
});
