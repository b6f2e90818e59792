import { partOf, primary, required } from '../store/columns.ts';
import type { Trx } from '../store/tables.ts';

export const LANES = ['urgent', 'live', 'ordinary'] as const;
export type Lane = (typeof LANES)[number];

export interface TaskTables {
  /** A task is here until it has been done. */
  tasks: {
    id: string;
    organisation_id: string;
    kind: string;
    subject: string;
    /** Sealed. */
    data: string | null;
    lane: Lane;
    /** The lowest is taken first. It is 0 for a task that waits for a time, and is negated once a task has begun. */
    turn: number;
    not_before: string | null;
    starts: number;
    /** On PostgreSQL, while a worker has the task: its lease, and when that ends, in seconds since 1970. */
    lease_token: string | null;
    lease_end: number | null;
  };
}

export async function createTaskTables({ schema }: Trx): Promise<void> {
  await schema
    .createTable('tasks')
    .addColumn('id', 'text', primary)
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('kind', 'text', required)
    .addColumn('subject', 'text', required)
    .addColumn('data', 'text')
    .addColumn('lane', 'text', required)
    .addColumn('turn', 'integer', required)
    .addColumn('not_before', 'text')
    .addColumn('starts', 'integer', required)
    .execute();
  const indexes = {
    tasks_in_line: ['lane', 'turn', 'id'],
    tasks_of_organisation: ['organisation_id', 'lane', 'turn'],
    tasks_of_subject: ['subject', 'kind'],
  };
  for (const [name, columns] of Object.entries(indexes))
    await schema.createIndex(name).on('tasks').columns(columns).execute();
}

export async function addTaskLeases({ schema }: Trx): Promise<void> {
  await schema.alterTable('tasks').addColumn('lease_token', 'text').execute();
  await schema.alterTable('tasks').addColumn('lease_end', 'bigint').execute();
}
