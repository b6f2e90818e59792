/**
 * On PostgreSQL, many workers share the tasks. A worker takes a task by writing a lease into its row, and renews the
 * lease while it works. When a worker dies, its leases expire and the other workers free its tasks.
 */
import { sql } from 'kysely';
import type { Logger } from 'pino';
import { messageOf } from '../../definitions/errors.ts';
import { newId } from '../store/ids.ts';
import { openPostgres } from '../store/postgres.ts';
import type { Db } from '../store/tables.ts';
import { type Dispatch, dueTasks, type TakenTask, type TaskSource, timeAfter } from './dispatch.ts';
import { LANES, type Lane } from './tables.ts';

const CHANNEL = 'ensayo_tasks';
/** Workers also poll: for tasks whose time has come, and in case a notification is lost. */
const IDLE_MS = { urgent: 500, live: 1000, ordinary: 1000 };
const RENEW_MS = 2000;
const LEASE_SECONDS = 10;
/** After the database has been down, every lease looks expired until its worker has had time to renew it. */
const RENEWALS_BEFORE_FREEING = 3;

/** Leases go by the database's clock, so the workers' clocks need not agree. */
const NOW_SECONDS = sql<number>`extract(epoch from now())::bigint`;
const LEASE_END = sql<number>`${NOW_SECONDS} + ${LEASE_SECONDS}`;
const NO_LEASE = { lease_token: null, lease_end: null };

export function postgresDispatch(db: Db, url: string, log: Logger): Dispatch {
  return {
    announce,
    async open(wake) {
      // A connection of its own, so that a renewal never waits behind the tasks' queries.
      const onError = ({ message }: Error): void =>
        log.warn({ reason: message }, 'Lost a database connection');
      const connection = openPostgres(url, onError, {
        channel: CHANNEL,
        onNotification: (payload) => LANES.filter((lane) => lane === payload).forEach(wake),
      });
      return leasingSource(db, connection, log);
    },
  };
}

async function announce(db: Db, lane: Lane): Promise<void> {
  await sql`select pg_notify(${CHANNEL}, ${lane})`.execute(db);
}

function leasingSource(db: Db, connection: Db, log: Logger): TaskSource {
  /** The token of each lease that this worker has. */
  const tokens = new Map<TakenTask, string>();
  let renewalsInARow = 0;

  function track(lane: Lane, taskId: string, token: string): TakenTask {
    const task: TakenTask = {
      taskId,
      finish: () => void tokens.delete(task),
      async putOff(waitMs) {
        await db
          .updateTable('tasks')
          .set({ ...NO_LEASE, not_before: timeAfter(waitMs) })
          .where((row) => row.and({ id: taskId, lease_token: token }))
          .execute();
        tokens.delete(task);
        await announce(db, lane);
      },
    };
    tokens.set(task, token);
    return task;
  }

  async function renew(): Promise<void> {
    // Skipping locked rows avoids a deadlock with a transaction that drops several tasks.
    const unlocked = connection.selectFrom('tasks').select('id').forUpdate().skipLocked();
    if (tokens.size > 0) {
      const ids = [...tokens.keys()].map(({ taskId }) => taskId);
      const own = unlocked.where('id', 'in', ids).where('lease_token', 'in', [...tokens.values()]);
      await connection.updateTable('tasks').set({ lease_end: LEASE_END }).where('id', 'in', own).execute();
    }
    if (++renewalsInARow < RENEWALS_BEFORE_FREEING) return;
    const expired = unlocked.where('lease_end', '<', NOW_SECONDS);
    await connection.updateTable('tasks').set(NO_LEASE).where('id', 'in', expired).execute();
  }

  const timer = setInterval(() => {
    renew().catch((error: unknown) => {
      renewalsInARow = 0;
      log.debug({ reason: messageOf(error) }, 'Could not renew the leases on tasks');
    });
  }, RENEW_MS);

  return {
    standsBy: false,
    idleMs: IDLE_MS,
    async take(lane, most) {
      const token = newId();
      try {
        return (await leaseTasks(connection, lane, most, token)).map(({ id }) => track(lane, id, token));
      } catch (error) {
        renewalsInARow = 0;
        throw error;
      }
    },
    close() {
      clearInterval(timer);
      return connection.destroy();
    },
  };
}

/** Workers that ask at the same time get different tasks, and do not wait for each other. */
function leaseTasks(db: Db, lane: Lane, most: number, token: string): Promise<{ id: string }[]> {
  return db
    .with('chosen', () =>
      dueTasks(db, lane).where('lease_token', 'is', null).limit(most).forUpdate().skipLocked(),
    )
    .with('leased', (query) =>
      query
        .updateTable('tasks')
        .set({ lease_token: token, lease_end: LEASE_END })
        .where('id', 'in', query.selectFrom('chosen').select('id'))
        .returning('id'),
    )
    .selectFrom('chosen')
    .select('id')
    .orderBy('turn')
    .orderBy('id')
    .execute();
}
