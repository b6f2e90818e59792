/**
 * The one process that holds the folder's lock works off the rows. It alone knows which are under way, so the next
 * one takes them all again.
 */
import { now } from '../store/ids.ts';
import type { Db } from '../store/tables.ts';
import type { Dispatch, Hold } from './dispatch.ts';
import { tryLock } from './folder-lock.ts';
import type { Lane } from './tables.ts';

/** For tasks that are put off, and those that another process adds. */
const IDLE_MS = 200;

export function embeddedDispatch(db: Db, folder: string): Dispatch {
  const held = new Set<string>();
  let wakeWorker: ((lane: Lane) => void) | undefined;

  async function take(lane: Lane, most: number): Promise<Hold[]> {
    const underWay = new Set(held);
    const rows = await db
      .selectFrom('tasks')
      .select('id')
      .where('lane', '=', lane)
      .where((row) => row('not_before', 'is', null).or('not_before', '<=', now()))
      .orderBy('turn')
      .orderBy('id')
      .limit(most + underWay.size)
      .execute();
    return rows
      .filter(({ id }) => !underWay.has(id))
      .slice(0, most)
      .map(({ id }) => hold(id));
  }

  function hold(taskId: string): Hold {
    held.add(taskId);
    return {
      taskId,
      finish: async () => void held.delete(taskId),
      async putOff(waitMs) {
        const notBefore = new Date(Date.now() + waitMs).toISOString();
        await db.updateTable('tasks').set({ not_before: notBefore }).where('id', '=', taskId).execute();
        held.delete(taskId);
      },
    };
  }

  return {
    // The store has one connection, so the worker's query waits for the end of this transaction.
    async added(_trx, rows) {
      for (const lane of new Set(rows.map((row) => row.lane))) wakeWorker?.(lane);
    },
    async dropped() {},
    async open(wake) {
      wakeWorker = wake;
      let unlock = tryLock(folder, 'worker');
      return {
        standsBy: !unlock,
        idleMs: { urgent: IDLE_MS, live: IDLE_MS, ordinary: IDLE_MS },
        async take(lane, most) {
          unlock ??= tryLock(folder, 'worker');
          return unlock ? take(lane, most) : [];
        },
        close: async () => unlock?.(),
      };
    },
    async close() {},
  };
}
