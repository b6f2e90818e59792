/** pg-boss holds one job for each task, in the queue of its lane. A job is only the task's id, turn and time. */

import { sql } from 'kysely';
import { fromKysely, type JobInsert, PgBoss } from 'pg-boss';
import type { Logger } from 'pino';
import { storeSettings } from '../../store/postgres.ts';
import type { Db } from '../../store/tables.ts';
import type { TaskRow } from '../dispatch.ts';
import { LANES, type Lane } from '../tables.ts';

const DAY_SECONDS = 86_400;
const CONNECTIONS = 3;

/** Tells the workers at once, where they would otherwise find out at their next look. */
export const CHANNEL = 'ensayo_tasks';

const QUEUE_SETTINGS = {
  // Each of these two is as far as pg-boss goes. A task that is still under way after the expiry begins again.
  heartbeatSeconds: 10,
  expireInSeconds: 14 * DAY_SECONDS,
  retryLimit: 2 ** 31 - 1,
  retentionSeconds: 3650 * DAY_SECONDS,
  warningQueueSize: 1_000_000,
};

export async function startBoss(url: string, log: Logger): Promise<PgBoss> {
  const boss = new PgBoss({
    ...storeSettings(url),
    schema: 'ensayo_jobs',
    max: CONNECTIONS,
    // A worker has it look for lost jobs, at moments of its own choosing.
    supervise: false,
    monitorIntervalSeconds: 1,
    monitorVacuum: false,
    schedule: false,
    flowIntervalSeconds: DAY_SECONDS,
    registerInstance: false,
    openTelemetry: { enabled: false },
  });
  boss.on('error', ({ message }) => log.warn({ reason: message }, 'The queue met an error'));
  boss.on('warning', ({ message }) => log.warn({ reason: message }, 'The queue gave a warning'));
  try {
    await boss.start();
    for (const lane of LANES) await boss.createQueue(lane, QUEUE_SETTINGS);
    return boss;
  } catch (error) {
    await boss.stop({ graceful: false });
    throw error;
  }
}

export type Placed = Pick<TaskRow, 'id' | 'lane' | 'turn' | 'not_before'>;

/** A wait, not a time, so that it does not matter what the database's clock says. */
export const secondsUntil = (time: string | null): number =>
  time === null ? 0 : Math.max(0, Date.parse(time) - Date.now()) / 1000;

/** A task's id has the 32 digits of a UUID, and PostgreSQL takes them without hyphens. */
export const taskIdOf = (job: { id: string }): string => job.id.replaceAll('-', '');

const jobFor = ({ id, turn, not_before }: Placed): JobInsert => ({
  id,
  priority: -turn,
  startAfter: secondsUntil(not_before),
});

export async function announce(db: Db, lane: Lane): Promise<void> {
  await sql`select pg_notify(${CHANNEL}, ${lane})`.execute(db);
}

/** A task that has a job already keeps it. */
export async function addJobs(boss: PgBoss, db: Db, rows: readonly Placed[]): Promise<void> {
  for (const lane of new Set(rows.map((row) => row.lane))) {
    await boss.insert(lane, rows.filter((row) => row.lane === lane).map(jobFor), { db: fromKysely(db) });
    await announce(db, lane);
  }
}
