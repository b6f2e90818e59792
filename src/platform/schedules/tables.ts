import { nullable, partOf, primaryPartOf, text } from '../store/schema.ts';

/** One for each entry that has a schedule. */
export const schedules = {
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

export const addedToSchedules = { last_problem_data: nullable(text()) };
