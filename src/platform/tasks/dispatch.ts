/** How the tasks of a store reach its workers. The stores differ in how they keep two workers from taking one task. */

import type { SelectQueryBuilder } from 'kysely';
import { fromNow, now } from '../store/ids.ts';
import type { Db, Tables, Trx } from '../store/tables.ts';
import type { Lane } from './tables.ts';

export type TaskRow = Tables['tasks'];

/** A task that a worker has taken. No other worker gets it until one of these is called, or the worker dies. */
export interface TakenTask {
  taskId: string;
  /** Call it once the task's row has been deleted. */
  finish(): void;
  /** Hands the task back, to run again after a wait. */
  putOff(waitMs: number): Promise<void>;
}

/** What one worker takes its tasks from. */
export interface TaskSource {
  take(lane: Lane, most: number): Promise<TakenTask[]>;
  /** How long a worker with a free slot waits before it asks again, unless it is woken. */
  idleMs: Record<Lane, number>;
  /** Another process takes all of the tasks for now. */
  readonly standsBy: boolean;
  close(): Promise<void>;
}

export interface Dispatch {
  /** Wakes the workers for new tasks, once the transaction that adds them has committed. */
  announce(trx: Trx, lane: Lane): Promise<void>;
  /** `wake` is called when a lane may have something new. */
  open(wake: (lane: Lane) => void): Promise<TaskSource>;
}

/** The tasks of a lane whose time has come, in the order in which they should begin. */
export const dueTasks = (
  db: Db,
  lane: Lane,
): SelectQueryBuilder<Tables, 'tasks', Pick<TaskRow, 'id' | 'turn'>> =>
  db
    .selectFrom('tasks')
    .select(['id', 'turn'])
    .where('lane', '=', lane)
    .where((row) => row('not_before', 'is', null).or('not_before', '<=', now()))
    .orderBy('turn')
    .orderBy('id');

/** The `not_before` of a task that is put off. With no wait it has none, so it depends on no machine's clock. */
export const timeAfter = (waitMs: number): string | null => (waitMs > 0 ? fromNow(waitMs) : null);
