/**
 * On SQLite, only the process that holds the folder's lock takes tasks. It remembers in memory which are under way,
 * so after it dies the next process takes them all again at once.
 */
import type { Db } from '../store/tables.ts';
import { type Dispatch, dueTasks, type TakenTask, timeAfter } from './dispatch.ts';
import { tryLock } from './folder-lock.ts';
import type { Lane } from './tables.ts';

/** For tasks that are put off, and those that another process adds. */
const IDLE_MS = 200;

export function embeddedDispatch(db: Db, folder: string): Dispatch {
  const held = new Set<string>();
  let wakeWorker: ((lane: Lane) => void) | undefined;

  async function take(lane: Lane, most: number): Promise<TakenTask[]> {
    const underWay = new Set(held);
    const rows = await dueTasks(db, lane)
      .limit(most + underWay.size)
      .execute();
    return rows
      .filter(({ id }) => !underWay.has(id))
      .slice(0, most)
      .map(({ id }) => hold(id));
  }

  function hold(taskId: string): TakenTask {
    held.add(taskId);
    return {
      taskId,
      finish: () => void held.delete(taskId),
      async putOff(waitMs) {
        await db
          .updateTable('tasks')
          .set({ not_before: timeAfter(waitMs) })
          .where('id', '=', taskId)
          .execute();
        held.delete(taskId);
      },
    };
  }

  return {
    // The store has one connection, so the worker's query waits for the end of this transaction.
    announce: async (_trx, lane) => wakeWorker?.(lane),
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
  };
}
