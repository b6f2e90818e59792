import { once } from 'node:events';
import { sql } from 'kysely';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../../../test/databases.ts';
import { storesFor } from '../../../test/server.ts';
import { inRehearsal, rehearsing } from '../../context/rehearsal.ts';
import { operatorIn } from '../access/roles.ts';
import { saveEntry } from '../entries/save.ts';
import { startWorker } from './worker.ts';

const stores = await storesFor('workers');

const numbers = (count) => Array.from({ length: count }, (_, index) => index);
const untilAborted = (signal) => once(signal, 'abort');

/** A store whose tasks are all of one kind. `begun` has the data of each, in order of starting. */
async function queueOn(store) {
  const site = await store.site();
  const platform = await site.platform();
  const { id: organisationId } = await site.organisation();
  const begun = [];
  const tasksFor = (list, more) =>
    list.map((data) => ({ kind: 'test', organisationId, subject: 'one', data, ...more }));
  const inTransaction = (work) => platform.db.transaction().execute(work);
  const rows = () => platform.db.selectFrom('tasks').selectAll().execute();
  return {
    site,
    platform,
    organisationId,
    begun,
    tasksFor,
    inTransaction,
    rows,
    add: (list, more) => inTransaction((trx) => platform.queue.add(trx, tasksFor(list, more))),
    drained: () => eventually(async () => expect(await rows()).toEqual([])),
    async work(handle = () => {}, concurrency = 1) {
      async function test(task, _platform, signal) {
        begun.push(task.data);
        await handle(task.data, signal);
      }
      const worker = await startWorker(platform, { concurrency, handlers: { test }, graceMs: 0 });
      onTestFinished(worker.stop);
      return worker;
    },
  };
}

describe.each(stores)('on $name', (store) => {
  test('a task runs if its transaction commits and it is not dropped, with its data whole', async () => {
    const { platform, begun, tasksFor, inTransaction, add, work, drained, rows } = await queueOn(store);
    const undone = inTransaction(async (trx) => {
      await platform.queue.add(trx, tasksFor(['rolled back']));
      throw new Error('Changed my mind');
    });
    await expect(undone).rejects.toThrow('Changed my mind');
    await add(['dropped'], { subject: 'two' });
    await add(['hunter2 \0 \ud83d']);
    await inTransaction((trx) => platform.queue.drop(trx, 'test', 'two'));
    expect(JSON.stringify(await rows())).not.toContain('hunter2');
    await work();
    await drained();
    expect(begun).toEqual(['hunter2 \0 \ud83d']);
  });

  test('a task waits for its time, and one that throws runs again', async () => {
    const { begun, add, work, drained } = await queueOn(store);
    const notBefore = new Date(Date.now() + 500);
    const times = [];
    await add(['later'], { notBefore });
    await work(() => {
      if (times.push(Date.now()) === 1) throw new Error('Not yet');
    });
    await drained();
    expect(begun).toEqual(['later', 'later']);
    expect(times[0]).toBeGreaterThanOrEqual(+notBefore);
  });

  test("the log of a task that fails holds none of its organisation's secrets", async () => {
    const { platform, organisationId, add, work } = await queueOn(store);
    const settings = { provider: 'openai', model: 'any', apiKey: 'sk-planted-secret' };
    await saveEntry(platform, operatorIn(organisationId), { kind: 'models', name: 'main', settings });
    const lines = [];
    platform.log = pino({}, { write: (line) => lines.push(line) });
    await add(['failing']);
    await work(() => Promise.reject(new Error('It echoed sk-planted-secret')));
    await eventually(() => expect(lines.join()).toContain('It echoed [secret]'));
    expect(lines.join()).not.toContain('sk-planted');
  });

  test('a slot is filled as soon as it is free, and a full lane holds up no other', async () => {
    const { begun, add, work } = await queueOn(store);
    await add(['slow', 'quick', 'quick', 'slow', 'waiting']);
    await work((data, signal) => data === 'slow' && untilAborted(signal), 2);
    await eventually(() => expect(begun).toHaveLength(4));
    await add(Array(17).fill('slow'), { lane: 'live' });
    await eventually(() => expect(begun).toHaveLength(20));
    await add(['urgent'], { lane: 'urgent' });
    await eventually(() => expect(begun.slice(20)).toEqual(['urgent']));
  });

  test("organisations take turns, from the moment when a newcomer's tasks arrive", async () => {
    const { site, begun, add, work } = await queueOn(store);
    const other = await site.organisation();
    await add(numbers(2500));
    await work(async (data) => {
      if (data === 20) await add([...'abc'], { organisationId: other.id });
    });
    await eventually(() => expect(begun).toContain(25));
    expect(begun.slice(20, 29)).toEqual([20, 21, 'a', 22, 'b', 23, 'c', 24, 25]);
  });

  test('a worker that stops hands back its tasks, which go ahead of all that came later', async () => {
    const { site, begun, add, work, drained } = await queueOn(store);
    await add([...numbers(5), 'long']);
    const first = await work((data, signal) => data === 'long' && untilAborted(signal));
    await eventually(() => expect(begun).toContain('long'));
    await add([...'abc'], { organisationId: (await site.organisation()).id });
    await first.stop();
    await work();
    await drained();
    expect(begun.slice(5)).toEqual(['long', 'long', 'a', 'b', 'c']);
  });

  test('a task that a rehearsal adds does not run inside it', async () => {
    const { add, work, drained } = await queueOn(store);
    const marks = [];
    await work(async (data) => {
      marks.push(inRehearsal());
      if (data === 'first') await rehearsing({}, () => add(['second']));
    }, 2);
    await rehearsing({}, () => add(['first']));
    await drained();
    expect(marks).toEqual([false, false]);
  });

  test('several workers do each task once', async () => {
    const { begun, add, work, drained } = await queueOn(store);
    const workers = [await work(undefined, 4), await work(undefined, 4), await work(undefined, 4)];
    await add(numbers(100));
    await drained();
    expect(begun.toSorted((a, b) => a - b)).toEqual(numbers(100));
    expect(workers.map(({ standsBy }) => standsBy)).toEqual([
      false,
      ...Array(2).fill(store.name === 'SQLite'),
    ]);
  });

  if (store.name === 'SQLite') return;

  test("a dead worker's task begins again, while a live worker keeps its own", async () => {
    const { platform, begun, add, work, rows } = await queueOn(store);
    await add(['long', 'orphan']);
    const [long] = await platform.db.selectFrom('tasks').select('id').orderBy('turn').execute();
    const tasks = platform.db.updateTable('tasks');
    await tasks
      .set({ lease_token: 'dead', lease_end: 2 ** 40 })
      .where('id', '!=', long.id)
      .execute();
    await work((data, signal) => data === 'long' && untilAborted(signal), 3);
    await eventually(() => expect(begun).toEqual(['long']));
    // Both leases expire, as they would if the database were down for a while.
    await tasks.set({ lease_end: 0 }).execute();
    await eventually(async () => expect(await rows()).toMatchObject([{ id: long.id }]));
    expect([begun, (await rows())[0].lease_end > 0]).toEqual([['long', 'orphan'], true]);
  });

  test('a worker is told of new tasks, also after its connection has broken', async () => {
    const { platform, add } = await queueOn(store);
    const woken = [];
    const feed = await platform.queue.dispatch.open((lane) => woken.push(lane));
    onTestFinished(feed.close);
    await feed.take('urgent', 1);
    await add(['first'], { lane: 'live' });
    await eventually(() => expect(woken).toEqual(['live']));
    await sql`
      select pg_terminate_backend(pid, 60000) from pg_stat_activity
      where datname = current_database() and pid <> pg_backend_pid()`.execute(platform.db);
    await eventually(() => feed.take('urgent', 1));
    await eventually(() => add(['second']));
    await eventually(() => expect(woken).toEqual(['live', 'ordinary']));
  });
});
