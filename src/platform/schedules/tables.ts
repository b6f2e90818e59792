import { partOf, required } from '../store/columns.ts';
import type { Trx } from '../store/tables.ts';

export interface ScheduleTables {
  /** One for each entry that has a schedule. */
  schedules: {
    entry_id: string;
    organisation_id: string;
    /** JSON: its `Timing`, or `null` while it is paused. */
    timing: string;
    /** The due time that has not been used up yet. */
    due_at: string | null;
    /** The one before it. */
    last_due_at: string | null;
    /** JSON: why nothing was started then. */
    last_problem: string | null;
    last_problem_data: string | null;
  };
}

export async function createScheduleTables({ schema }: Trx): Promise<void> {
  await schema
    .createTable('schedules')
    .addColumn('entry_id', 'text', (column) => partOf('entries')(column).primaryKey())
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('timing', 'text', required)
    .addColumn('due_at', 'text')
    .addColumn('last_due_at', 'text')
    .addColumn('last_problem', 'text')
    .execute();
  await schema.createIndex('schedules_of_organisation').on('schedules').column('organisation_id').execute();
}

export async function addLastProblemData({ schema }: Trx): Promise<void> {
  await schema.alterTable('schedules').addColumn('last_problem_data', 'text').execute();
}
