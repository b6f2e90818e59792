import { bigint, integer, nullable, partOf, primary, text } from '../store/schema.ts';

export const LANES = ['urgent', 'live', 'ordinary'] as const;
export type Lane = (typeof LANES)[number];

/** A task is here until it has been done. */
export const tasks = {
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

export const addedToTasks = {
  /** On PostgreSQL, while a worker has the task: when its lease ends, in seconds since 1970, and the lease's token. */
  lease_end: nullable(bigint()),
  lease_token: nullable(text()),
};
