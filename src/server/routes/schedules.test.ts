import { describe, expect, test } from 'vitest';
import { oneStep } from '../../../test/agents.ts';
import { eventually } from '../../../test/databases.ts';
import { storesFor } from '../../../test/server.ts';
import { dueTask } from '../../platform/schedules/keep.ts';

const stores = await storesFor('schedules');

const AGENT = {
  models: { main: { provider: 'scripted', replies: ['Done.'] } },
  agents: { clerk: { model: 'main', tools: ['calculator'] } },
};
const MADRID = { cron: '30 2 * * *', timeZone: 'Europe/Madrid' };
const evaluation = (schedule, more) => ({ agent: 'clerk', scenarios: [oneStep()], schedule, ...more });
const schedulesOf = async (client) => (await client.get('/schedules')).body.items;
const runsOf = async (client) => (await client.get('/evaluations/nights/runs')).body.items;

const clockAt = (time) => ({
  NODE_OPTIONS: `--import ${new URL('../../../test/shifted-clock.mjs', import.meta.url)}`,
  CLOCK_SHIFT_MS: String(Date.parse(time) - Date.now()),
});

const CLOCK = clockAt('2027-03-27T12:00Z');

describe.each(stores)('$name', (store) => {
  const site = store.shared(['--no-worker'], CLOCK);

  async function organisation() {
    const made = await site().organisation();
    await made.builder.define(AGENT);
    return made;
  }

  async function dueTasksOf({ id }) {
    const tasks = (await site().platform()).db.selectFrom('tasks').select('not_before');
    return (await tasks.where('organisation_id', '=', id).execute()).map((task) => task.not_before);
  }

  test.each([
    [{ cron: '61 * * * *' }, 'schedule.cron', 'range 0-59'],
    [{ cron: '0 3 * *' }, 'schedule.cron', 'five fields'],
    [{ cron: 'H 3 * * *' }, 'schedule.cron', 'no certain time'],
    [{ cron: '0 0 30 2 *' }, 'schedule.cron', 'never due'],
    [{ cron: '0 3 * * \0' }, 'schedule.cron', 'cannot be read'],
    [{ cron: '0 3 * * *', timeZone: 'Europe/Madird' }, 'schedule.timeZone', 'Did you mean "Europe/Madrid"?'],
    ['weekly', 'schedule', '"nightly"'],
  ])('%j is refused by a save and by a preview', async (schedule, field, words) => {
    const { builder } = await organisation();
    const refused = { status: 422, body: { errors: [{ field, message: expect.stringContaining(words) }] } };
    expect(await builder.put('/evaluations/nights', evaluation(schedule))).toMatchObject(refused);
    expect(await builder.post('/schedules/preview', { schedule })).toMatchObject(refused);
    expect((await builder.get('/evaluations/nights')).status).toBe(404);
  });

  test('a preview gives the next due times', async () => {
    const { viewer } = await site().organisation();
    expect((await viewer.post('/schedules/preview', { schedule: MADRID, count: 2 })).body).toEqual({
      ...MADRID,
      times: ['2027-03-28T01:30:00.000Z', '2027-03-29T00:30:00.000Z'],
    });
  });

  test('the due time follows the schedule, and goes with it', async () => {
    const [mine, other] = [await organisation(), await site().organisation()];
    async function expectDue(...times) {
      expect((await schedulesOf(mine.viewer)).map(({ nextDueAt }) => nextDueAt)).toEqual(times);
      expect(await dueTasksOf(mine)).toEqual(times);
    }
    const save = (schedule) => mine.builder.define({ evaluations: { nights: evaluation(schedule) } });
    await Promise.all([save('nightly'), save('nightly'), save({ cron: '0 3 * * *' })]);
    await expectDue('2027-03-28T03:00:00.000Z');
    expect(await schedulesOf(other.admin)).toEqual([]);
    await save(MADRID);
    await expectDue('2027-03-28T01:30:00.000Z');
    await save(undefined);
    await expectDue();
    await save('nightly');
    await mine.builder.delete('/evaluations/nights');
    await expectDue();
  });

  test('an employee has no due time while it is paused', async () => {
    const mine = await organisation();
    const employee = { agent: 'clerk', task: 'Tidy up.', schedule: 'nightly' };
    await mine.builder.define({ employees: { tidier: employee } });
    expect(await dueTasksOf(mine)).toEqual(['2027-03-28T03:00:00.000Z']);
    await mine.builder.define({ employees: { tidier: { ...employee, paused: true } } });
    expect(await schedulesOf(mine.viewer)).toMatchObject([
      { kind: 'employees', paused: true, nextDueAt: null },
    ]);
    expect(await dueTasksOf(mine)).toEqual([]);
  });

  test('an employee that is saved again and again works once for each due time', async () => {
    const { builder } = await organisation();
    const worker = await site().start(['worker'], /worker is ready/, CLOCK);
    const tidier = { agent: 'clerk', task: 'Tidy up.', schedule: { cron: '* * * * * *' } };
    let work = [];
    while (work.length < 3) {
      await Promise.all([1, 2, 3].map(() => builder.define({ employees: { tidier } })));
      work = (await builder.get('/employees/tidier/work')).body.items;
    }
    await builder.delete('/employees/tidier');
    expect(await worker.stop('SIGTERM')).toBe(0);
    expect(new Set(work.map(({ dueAt }) => dueAt)).size).toBe(work.length);
    expect(worker.stderr).not.toContain('Task failed');
  });

  test('one run for each due time: with three workers, after downtime, and when the clocks change', async () => {
    const { id, builder } = await organisation();
    await builder.define({ evaluations: { nights: evaluation(MADRID) } });

    async function work(count, time, { runs, nextDueAt }) {
      const start = () => site().start(['worker'], /worker is ready/, clockAt(time));
      const workers = await Promise.all(Array.from({ length: count }, start));
      await eventually(async () => expect(await dueTasksOf({ id })).toEqual([nextDueAt]));
      expect((await runsOf(builder)).map(({ status }) => status)).toEqual(Array(runs).fill('finished'));
      expect(await schedulesOf(builder)).toMatchObject([{ kind: 'evaluations', name: 'nights', nextDueAt }]);
      expect(await Promise.all(workers.map(({ stop }) => stop('SIGTERM')))).toEqual(Array(count).fill(0));
    }

    // A task may be in the hands of several workers at once.
    const { db, queue, workspaces } = await site().platform();
    const entry = (await workspaces.current(id)).get('evaluations', 'nights');
    const again = dueTask(id, entry.id, new Date('2027-03-28T01:30Z'));
    await db.transaction().execute((trx) => queue.add(trx, [again, again, again]));

    // On this night Madrid has no 02:30, and on 31 October it has two.
    await work(3, '2027-03-28T01:29:58Z', { runs: 1, nextDueAt: '2027-03-29T00:30:00.000Z' });
    await work(1, '2027-10-31T00:10:00Z', { runs: 2, nextDueAt: '2027-10-31T00:30:00.000Z' });
    await builder.define({ evaluations: { nights: evaluation(MADRID, { strict: true }) } });
    await work(1, '2027-10-31T01:10:00Z', { runs: 3, nextDueAt: '2027-11-01T01:30:00.000Z' });
  });
});
