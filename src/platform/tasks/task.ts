/** Work that outlives a request. A task is a row of the store. */

import type { Json } from '../../definitions/json.ts';
import type { Entry } from '../entries/entry.ts';
import type { Platform } from '../platform.ts';
import type { Trx } from '../store/tables.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Lane } from './tables.ts';

export interface NewTask {
  /** Names its handler. */
  kind: string;
  /** Organisations take turns, so that a long line of tasks in one does not hold up another. */
  organisationId: string;
  /** The id of what it is about, such as a run. */
  subject: string;
  /** It is stored encrypted. */
  data?: Json;
  notBefore?: Date;
  /**
   * Every worker has slots for each lane, so a task never waits behind those of another. "urgent" is for what is over
   * in moments, such as a due time; "live" for an agent's live step, which may take minutes. By default, "ordinary".
   */
  lane?: Lane;
}

export interface Task extends Omit<NewTask, 'notBefore' | 'lane'> {
  id: string;
}

/**
 * Runs at least once, and perhaps on two workers together, so all that it writes has to be harmless a second time.
 * If it throws, or its worker dies, it runs again later. `signal` aborts when the worker has to stop: the handler
 * then throws or returns soon, and the task is left for another worker.
 */
export type TaskHandler = (task: Task, platform: Platform, signal: AbortSignal) => Promise<void>;

/**
 * What a schedule starts. It first does whatever takes time, and gives the function that stores the result. That one
 * is called in the transaction which uses up the due time, so for each due time at most one is ever committed.
 */
export type ScheduledAction = (
  platform: Platform,
  workspace: Workspace,
  entry: Entry,
  dueAt: Date,
) => Promise<(trx: Trx) => Promise<void>>;
