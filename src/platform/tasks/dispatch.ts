/** How the tasks of a store reach its workers. Each kind of store has its own way. */
import type { Selectable } from 'kysely';
import type { Trx } from '../store/tables.ts';
import type { Lane, TaskTables } from './tables.ts';

export type TaskRow = Selectable<TaskTables['tasks']>;

/** A worker's hold on one task. It ends with one call of one of these, or with the worker. */
export interface Hold {
  taskId: string;
  /** The task's row has gone. */
  finish(): Promise<void>;
  /** It is to run again after a wait. */
  putOff(waitMs: number): Promise<void>;
}

/** What one worker takes its tasks from. */
export interface Feed {
  take(lane: Lane, most: number): Promise<Hold[]>;
  /** How long a worker with a free slot waits before it asks again, unless it is woken. */
  idleMs: Record<Lane, number>;
  /** Another process takes all of the tasks for now. */
  readonly standsBy: boolean;
  close(): Promise<void>;
}

export interface Dispatch {
  /** Called in the transaction that adds the rows. */
  added(trx: Trx, rows: readonly TaskRow[]): Promise<void>;
  /** Called in the transaction that removes them. */
  dropped(trx: Trx, rows: readonly Pick<TaskRow, 'id' | 'lane' | 'starts'>[]): Promise<void>;
  /** `wake` is called when a lane may have something new. */
  open(wake: (lane: Lane) => void): Promise<Feed>;
  close(): Promise<void>;
}
