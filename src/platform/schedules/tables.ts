import { nullable, partOf, primaryPartOf, text } from '../store/columns.ts';
import { addColumns, createIndex, type RowOf, tableOf } from '../store/schema.ts';
import type { Trx } from '../store/tables.ts';

/** One for each entry that has a schedule. */
const schedules = {
  entry_id: primaryPartOf('entries'),
  organisation_id: partOf('organisations'),
  /** JSON: its `Timing`, or `null` while it is paused. */
  timing: text(),
  /** The due time that has not been used up yet. */
  due_at: nullable(text()),
  /** The due time before that one. */
  last_due_at: nullable(text()),
  /** JSON: why nothing was started then. */
  last_problem: nullable(text()),
};

const addedToSchedules = { last_problem_data: nullable(text()) };

export interface ScheduleTables {
  schedules: RowOf<typeof schedules & typeof addedToSchedules>;
}

export async function createScheduleTables(trx: Trx): Promise<void> {
  await tableOf(trx, 'schedules', schedules).execute();
  await createIndex(trx, 'schedules_of_organisation', 'schedules', ['organisation_id']);
}

export async function addLastProblemData(trx: Trx): Promise<void> {
  await addColumns(trx, 'schedules', addedToSchedules);
}
