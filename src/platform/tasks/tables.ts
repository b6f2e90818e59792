import { bigint, integer, nullable, partOf, primary, text } from '../store/columns.ts';
import { addColumns, createIndex, type RowOf, tableOf } from '../store/schema.ts';
import type { Trx } from '../store/tables.ts';

export const LANES = ['urgent', 'live', 'ordinary'] as const;
export type Lane = (typeof LANES)[number];

/** A task is here until it has been done. */
const tasks = {
  id: primary,
  organisation_id: partOf('organisations'),
  kind: text(),
  subject: text(),
  /** Sealed. */
  data: nullable(text()),
  lane: text<Lane>(),
  /** The lowest is taken first. It is 0 for a task that waits for a time, and is negated once a task has begun. */
  turn: integer(),
  not_before: nullable(text()),
  starts: integer(),
};

const addedToTasks = {
  lease_end: nullable(bigint()),
  /** On PostgreSQL, while a worker has the task: its lease, and when that ends, in seconds since 1970. */
  lease_token: nullable(text()),
};

export interface TaskTables {
  tasks: RowOf<typeof tasks & typeof addedToTasks>;
}

export async function createTaskTables(trx: Trx): Promise<void> {
  await tableOf(trx, 'tasks', tasks).execute();
  await createIndex(trx, 'tasks_in_line', 'tasks', ['lane', 'turn', 'id']);
  await createIndex(trx, 'tasks_of_organisation', 'tasks', ['organisation_id', 'lane', 'turn']);
  await createIndex(trx, 'tasks_of_subject', 'tasks', ['subject', 'kind']);
}

export async function addTaskLeases(trx: Trx): Promise<void> {
  await addColumns(trx, 'tasks', addedToTasks);
}
