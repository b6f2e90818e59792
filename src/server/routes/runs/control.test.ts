import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { eventually } from '../../../../test/databases.ts';
import { storesFor } from '../../../../test/server.ts';
import {
  apiAt,
  barrier,
  FIXED,
  modelAt,
  project,
  reaching,
  scenarios,
  scripted,
  start,
} from '../../../../test/server-runs.ts';
import { answer, call, httpServer, lastMessage, modelServer } from '../../../../test/servers.ts';
import { RUN_BATCH } from '../../../platform/runs/partitions.ts';
import { runTasks } from '../../../platform/runs/tasks.ts';

const stores = await storesFor('stopping and following runs on the server');

const arrived = (requests, count) => eventually(() => expect(requests).toHaveLength(count));
const attemptsAt = async (client, path) => (await client.get(`${path}/attempts`)).body.items;

/** A model that calls `tool` once the barrier is open, and then answers. */
async function heldModel(tool) {
  const { open, passed } = barrier();
  const model = await modelServer(async (body) => {
    await passed;
    return lastMessage(body).includes('<observation>') ? answer('Done.') : call(tool, { id: 'A-1' });
  });
  return { ...model, open };
}

/** Each attempt costs 15. */
const PRICED = { price: { input: 1e6, output: 1e6 } };

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  /** Resolves once the stream has begun. `events` resolves when it ends. */
  async function follow({ headers }, path, { url } = site()) {
    const response = await fetch(`${url}/api/v1${path}/progress`, { headers });
    const read = (text) =>
      [...text.matchAll(/^event: (\w+)\ndata: (.*)$/gm)].map(([, event, data]) => ({
        event,
        ...JSON.parse(data),
      }));
    return { events: response.text().then(read) };
  }

  test('a cancel stops the requests to the model, and a resume does only what was left', async () => {
    const { builder } = await site().organisation();
    let hungUp;
    const model = await modelServer((body) => {
      if (hungUp || !lastMessage(body).includes('Case 1')) return answer('Done.');
      return (response) => {
        hungUp = once(response, 'close');
      };
    });
    await builder.define(project({ model: modelAt(model), scenarios: scenarios(3) }));
    const path = await start(builder, { concurrency: 1 });
    await arrived(model.requests, 2);
    for (const refused of [
      builder.delete(path),
      builder.post(`${path}/resume`),
      builder.get(`${path}/export`),
    ])
      expect((await refused).status).toBe(409);
    expect((await builder.post(`${path}/cancel`)).body).toMatchObject({
      status: 'cancelled',
      summary: { total: 1 },
    });
    await hungUp;
    await reaching(builder, path, { status: 'cancelled', figures: { flaky: [] } });

    expect((await builder.post(`${path}/resume`)).status).toBe(202);
    expect((await reaching(builder, path)).summary).toMatchObject({ total: 3, passed: 3 });
    expect(model.requests).toHaveLength(4);
    expect((await builder.post(`${path}/cancel`)).status).toBe(409);
  });

  test('an attempt that was stopped in a real call is errored on resuming, and not run again', async () => {
    const { builder } = await site().organisation();
    const shop = await httpServer(() => {});
    await builder.define(project({ model: scripted(['refund']), tools: { refund: apiAt(shop.url) } }));
    const path = await start(builder);
    await arrived(shop.requests, 1);
    expect(await attemptsAt(builder, path)).toEqual([]);
    await builder.post(`${path}/cancel`);
    await builder.post(`${path}/resume`);
    await reaching(builder, path);
    expect(await attemptsAt(builder, path)).toMatchObject([
      { status: 'errored', error: expect.stringContaining('"refund"') },
    ]);
    expect(shop.requests).toHaveLength(1);
  });

  test('of two goes at one attempt, one makes the real call, and its result is the one that is kept', async () => {
    const { builder, id: organisationId } = await site().organisation();
    const [model, slowShop] = [await heldModel('refund'), barrier()];
    const shop = await httpServer((_request, response) =>
      slowShop.passed.then(() => response.end('Refunded.')),
    );
    await builder.define(project({ model: modelAt(model), tools: { refund: apiAt(shop.url) } }));
    const path = await start(builder);
    const task = {
      id: 'again',
      kind: RUN_BATCH,
      organisationId,
      subject: path.split('/')[2],
      data: { position: 0, round: 1 },
    };
    const platform = await site().platform();
    const go = () => runTasks[RUN_BATCH](task, platform, new AbortController().signal);
    const second = go();
    await arrived(model.requests, 2);
    model.open();
    // The loser has been told that its call was not made, and comes to its end first.
    await arrived(model.requests, 3);
    const late = go();
    await arrived(shop.requests, 1);
    slowShop.open();
    await Promise.all([second, late]);
    expect((await reaching(builder, path)).summary).toMatchObject({ total: 1, passed: 1 });
    expect(await attemptsAt(builder, path)).toMatchObject([
      { steps: [{ toolsUsed: [{ output: 'Refunded.' }] }] },
    ]);
    expect(shop.requests).toHaveLength(1);
  });

  test('a run keeps its definitions, but a tool that has since been given a simulated version has it', async () => {
    const { builder } = await site().organisation();
    const shop = await httpServer();
    const fixed = (text) => ({ type: 'fixed', text });
    const at = (name, simulation) => apiAt(`${shop.url}/${name}`, { simulation });
    const tools = {
      kept: at('kept', fixed('old')),
      own: at('own'),
      led: at('led'),
      all: at('all'),
      one: at('one'),
    };
    const model = await modelServer([
      () => {},
      ...Object.keys(tools).map((name) => call(name, { id: 'A' })),
      answer('Done.'),
    ]);
    await builder.define(project({ model: modelAt(model), tools }));
    const path = await start(builder);
    await arrived(model.requests, 1);
    await builder.post(`${path}/cancel`);

    const changed = { name: 's0', simulations: { one: fixed('one') }, steps: [{ say: 'Other words.' }] };
    await builder.define({
      tools: {
        kept: at('kept', { type: 'none' }),
        own: at('own', fixed('own')),
        last: at('last', fixed('led')),
        next: at('next', { type: 'tool', tool: 'last' }),
        led: at('led', { type: 'tool', tool: 'next' }),
      },
      evaluations: {
        checks: {
          agent: 'support',
          simulations: { all: fixed('all'), kept: fixed('new') },
          scenarios: [changed],
        },
      },
    });
    await builder.post(`${path}/resume`);
    await reaching(builder, path);
    const [{ input, toolsUsed }] = (await attemptsAt(builder, path))[0].steps;
    expect([input, ...toolsUsed.map(({ output }) => output)]).toEqual([
      'Case 0',
      'old',
      'own',
      'led',
      'all',
      'one',
    ]);
    expect(shop.requests).toEqual([]);
  });

  test('a run that can no longer be built fails with the reason', async () => {
    const { builder } = await site().organisation();
    const model = await heldModel('a');
    await builder.define(project({ model: modelAt(model), tools: { a: apiAt('https://shop.example') } }));
    const path = await start(builder);
    await builder.post(`${path}/cancel`);
    const { db, sealer } = await site().platform();
    const setup = sealer.seal({ snapshot: { format: 99 } });
    await db.updateTable('run_details').set({ setup }).where('run_id', '=', path.split('/')[2]).execute();
    await builder.put('/tools/a', apiAt('https://shop.example', { simulation: FIXED }));
    await builder.post(`${path}/resume`);
    await reaching(builder, path, { status: 'failed', error: expect.stringContaining('later Ensayo') });
    expect((await builder.post(`${path}/resume`)).status).toBe(409);
  });

  test('a run stops at its budget, and goes on with a larger one', async () => {
    const { builder } = await site().organisation();
    const model = await modelServer([answer('Done.')]);
    await builder.define(project({ model: modelAt(model, PRICED), scenarios: scenarios(10) }));
    const path = await start(builder, { budget: 70 });
    const stopped = await reaching(builder, path, { status: 'cancelled' });
    expect(stopped).toMatchObject({
      overBudget: true,
      summary: { total: 4 },
      figures: { usage: { cost: 60 } },
    });
    for (const body of [{}, { budget: 71 }])
      expect(await builder.post(`${path}/resume`, body)).toMatchObject({
        status: 409,
        body: { errors: [{ field: 'budget' }] },
      });
    expect((await builder.get(path)).body).toMatchObject(stopped);
    await builder.post(`${path}/resume`, { budget: 150 });
    expect((await reaching(builder, path)).overBudget).toBeUndefined();
    expect(model.requests).toHaveLength(10);
  });

  test('what a cancelled attempt had spent counts, in the cost and the budget', async () => {
    const { builder } = await site().organisation();
    const { open, passed } = barrier();
    const shop = await httpServer((_request, response) => passed.then(() => response.end('Found.')));
    const model = await heldModel('find');
    model.open();
    const tools = { find: apiAt(shop.url, { readOnly: true }) };
    await builder.define(project({ model: modelAt(model, PRICED), tools, scenarios: scenarios(2) }));
    const path = await start(builder, { budget: 60 });
    await arrived(shop.requests, 1);
    await builder.post(`${path}/cancel`);
    expect((await builder.get(path)).body).toMatchObject({
      summary: { total: 0 },
      figures: { usage: { cost: 15 } },
    });

    await builder.post(`${path}/resume`);
    await arrived(shop.requests, 2);
    open();
    const { figures } = await reaching(builder, path, { overBudget: true, summary: { total: 1 } });
    // The go that was cancelled may have had one more reply before its worker heard of that.
    expect([45, 60]).toContain(figures.usage.cost);
  });

  test('progress ends with the run, or with the access of whoever follows it', async () => {
    const { admin, builder, viewer } = await site().organisation();
    const model = await heldModel('refund');
    const tools = { refund: apiAt('https://shop.example', { simulation: FIXED }) };
    await builder.define(project({ model: modelAt(model), tools, scenarios: scenarios(20) }));
    const path = await start(builder);
    const [whole, cut] = [await follow(builder, path), await follow(viewer, path)];
    await arrived(model.requests, 16);
    await admin.delete(`/members/${viewer.memberId}`);
    expect(new Set((await cut.events).map(({ event }) => event))).toEqual(new Set(['progress']));
    model.open();
    const events = await whole.events;
    expect(events[0]).toMatchObject({ event: 'progress', planned: 20, summary: { total: 0 } });
    expect(events.at(-1)).toMatchObject({ event: 'end', status: 'finished', summary: { total: 20 } });
  });

  test("a trial swaps the agent's model but not the judge, leaves out what trials do, and gives a verdict", async () => {
    const { builder } = await site().organisation();
    const main = await modelServer((body) =>
      JSON.stringify(body).includes('Is it polite') ? '{"passed":true,"reason":"It is."}' : answer('Yes.'),
    );
    const light = await modelServer((body) => answer(lastMessage(body).includes('Case 1') ? 'No.' : 'Yes.'));
    const tools = { refund: apiAt('https://shop.example', { simulation: FIXED, leaveOutOfTrials: true }) };
    const checks = scenarios(3, { contains: 'Yes' }, { judge: 'Is it polite?' });
    await builder.define({ models: { light: modelAt(light) } });
    await builder.define(project({ model: modelAt(main), tools, scenarios: checks }));
    for (const body of [{}, { model: 'lihgt' }, { model: 'light', agent: 'support' }])
      expect((await builder.post('/evaluations/checks/trials', body)).body).toMatchObject({
        status: 422,
        errors: [{ field: 'model' }],
      });
    expect((await builder.get('/evaluations/checks/plan')).body.tools).toMatchObject([
      { answeredBy: 'simulation' },
    ]);
    expect((await builder.get('/evaluations/checks/plan?trial=true')).body).toMatchObject({
      tools: [{ answeredBy: 'nobody' }],
      trialWarnings: [expect.stringContaining('inconclusive')],
    });

    const path = await start(builder, { model: 'light', margin: 0.1 }, 'trials');
    const trial = await reaching(builder, path);
    expect(trial).toMatchObject({
      verdict: 'inconclusive',
      difference: { margin: 0.1 },
      differing: [{ scenario: 's1', baseline: 1, candidate: 0 }],
      baseline: { summary: { passed: 3 } },
      candidate: { summary: { passed: 2 }, plan: { tools: [{ answeredBy: 'nobody' }] } },
    });
    expect([main.requests.length, light.requests.length]).toEqual([9, 3]);
    expect((await builder.get('/evaluations/checks/trials')).body.items).toMatchObject([
      { id: trial.id, verdict: 'inconclusive' },
    ]);
    expect((await builder.get('/evaluations/checks/runs')).body.items).toEqual([]);
    expect((await builder.get(`${path}/export`)).body.candidate.attempts).toHaveLength(3);
    expect((await builder.get(`${path}/export?format=markdown`)).text).toContain('Inconclusive');
    expect((await builder.delete(`/runs/${trial.baseline.id}`)).status).toBe(409);
    expect((await builder.delete(path)).status).toBe(204);
    expect((await builder.get(`/runs/${trial.baseline.id}`)).status).toBe(404);
  });

  test('a trial is cancelled and resumed as a whole, on one budget', async () => {
    const { builder } = await site().organisation();
    const model = await modelServer([() => {}, answer('Done.')]);
    await builder.define(project({ model: modelAt(model, PRICED), scenarios: scenarios(2) }));
    const path = await start(builder, { agent: 'support', budget: 50 }, 'trials');
    await arrived(model.requests, 1);
    const cancelled = { status: 'cancelled' };
    expect((await builder.post(`${path}/cancel`)).body).toMatchObject({
      ...cancelled,
      baseline: cancelled,
      candidate: cancelled,
    });
    await builder.post(`${path}/resume`);
    await reaching(builder, path, { ...cancelled, candidate: { overBudget: true, summary: { total: 1 } } });
    expect((await builder.get(`${path}/export`)).status).toBe(409);
    await builder.post(`${path}/resume`, { budget: 60 });
    const { events } = await follow(builder, path);
    expect((await events).at(-1)).toMatchObject({
      event: 'end',
      status: 'finished',
      verdict: 'inconclusive',
    });
  });

  test('a server that is told to stop ends its streams, and lets a real call finish', async () => {
    const own = await store.site();
    const server = await own.serve();
    const { builder } = await own.organisation();
    const slowShop = barrier();
    const shop = await httpServer((_request, response) =>
      slowShop.passed.then(() => response.end('Refunded.')),
    );
    await builder.define(project({ model: scripted(['refund']), tools: { refund: apiAt(shop.url) } }));
    const path = await start(builder);
    await arrived(shop.requests, 1);
    const { events } = await follow(builder, path, own);
    const stopped = server.stop('SIGTERM');
    expect((await events).at(-1).event).toBe('progress');
    slowShop.open();
    expect(await stopped).toBe(0);
    await own.serveInProcess();
    expect((await reaching(builder, path)).summary).toMatchObject({ total: 1, passed: 1 });
  });
});
