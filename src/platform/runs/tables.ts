import type { RunStatus } from '../../definitions/api/runs.ts';
import type { Attempt } from '../../definitions/records.ts';
import { integer, nullable, partOf, primary, primaryPartOf, text } from '../store/schema.ts';

/** All that a list shows. It is kept small. */
export const runs = {
  id: primary,
  organisation_id: partOf('organisations'),
  /** The evaluation may have been deleted since. */
  evaluation_id: text(),
  trial_id: nullable(text()),
  status: text<RunStatus>(),
  /** Rises with each resume, so that work left over from before can be recognised and refused. */
  round: integer(),
  is_partial: integer<0 | 1>(),
  is_over_budget: integer<0 | 1>(),
  /** JSON: the run's header, its budget, and its totals as of its last stop. While it runs, see its partitions. */
  facts: text(),
  budget: text(),
  tally: text(),
  finished_at: nullable(text()),
};

export const runDetails = {
  run_id: primaryPartOf('runs'),
  /** Each is JSON. The first is the run's result, once it has ended and been summarised. */
  outcome: nullable(text()),
  plan: text(),
  shared_tools: text(),
  /** Sealed. Null for a run that could not start. */
  setup: nullable(text()),
};

/** A run's partitions. Each keeps its own totals, so that workers never wait for one row. */
export const runTracks = {
  run_id: partOf('runs'),
  number: integer(),
  /** Where its next batch begins. */
  position: integer(),
  /** The round in which it may be written to. */
  round: integer(),
  /** 1 while the partition has no task in the queue. */
  is_waiting: integer<0 | 1>(),
  /** JSON. */
  tally: text(),
};

/** How each scenario has fared so far, while a run with repeats goes on. */
export const runScores = {
  run_id: partOf('runs'),
  scenario: integer(),
  passes: integer(),
  tries: integer(),
};

export const addedToRunScores = {
  /** The one attempt of the scenario that may be retried. */
  retried_position: nullable(integer()),
};

/** The usage of each execution that has no result, because it is under way or was stopped or killed. */
export const runSpending = { id: primary, run_id: partOf('runs'), usage: text() };

/** A claim and a result share one row, so that only the claim's owner can write the result. */
export const attempts = {
  run_id: text(),
  position: integer(),
  status: text<Attempt['status'] | 'claimed'>(),
  /** The token of the execution that wrote the row. */
  owner: text(),
  claimed_tool: nullable(text()),
  /** Past this time, the claim's owner is taken to be dead. */
  held_until: nullable(text()),
  bytes: integer(),
  /** Each is JSON: what the figures need of the attempt, and all of it. */
  counted: text(),
  record: text(),
};

export const addedToAttempts = {
  /** JSON. It stands apart from the record, so that no list has to read it. */
  transcript: nullable(text()),
};

export const trials = {
  id: primary,
  organisation_id: partOf('organisations'),
  evaluation_id: text(),
  baseline_id: text(),
  candidate_id: text(),
  /** Each is JSON. The verdict is the part of the conclusion that a list shows. */
  terms: text(),
  verdict: nullable(text()),
  conclusion: nullable(text()),
};
