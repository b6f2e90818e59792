import { sql } from 'kysely';
import type { RunStatus } from '../../definitions/api/runs.ts';
import type { Attempt } from '../../definitions/records.ts';
import { partOf, primary, required } from '../store/columns.ts';
import type { Trx } from '../store/tables.ts';

export interface RunTables {
  /** All that a list shows. It is kept small. */
  runs: {
    id: string;
    organisation_id: string;
    /** The evaluation may have been deleted since. */
    evaluation_id: string;
    trial_id: string | null;
    status: RunStatus;
    /** Rises with each resume, so that work left over from before can be recognised and refused. */
    round: number;
    is_partial: 0 | 1;
    is_over_budget: 0 | 1;
    /** JSON: the run's header, its budget, and its totals as of its last stop. While it runs, see its partitions. */
    facts: string;
    budget: string;
    tally: string;
    finished_at: string | null;
  };
  run_details: {
    run_id: string;
    /** Each is JSON. The first is the run's result, once it has ended and been summarised. */
    outcome: string | null;
    plan: string;
    shared_tools: string;
    /** Sealed. Null for a run that could not start. */
    setup: string | null;
  };
  /** A run's partitions. Each keeps its own totals, so that workers never wait for one row. */
  run_tracks: {
    run_id: string;
    number: number;
    /** Where its next batch begins. */
    position: number;
    /** The round in which it may be written to. */
    round: number;
    /** It has no task. */
    is_waiting: 0 | 1;
    /** JSON. */
    tally: string;
  };
  /** How each scenario has fared so far, while a run with repeats goes on. */
  run_scores: {
    run_id: string;
    scenario: number;
    passes: number;
    tries: number;
    /** The one attempt of the scenario that may be retried. */
    retried_position: number | null;
  };
  /** The usage of each execution that has no result, because it is under way or was stopped or killed. */
  run_spending: { id: string; run_id: string; usage: string };
  /** A claim and a result share one row, so that only the claim's owner can write the result. */
  attempts: {
    run_id: string;
    position: number;
    status: Attempt['status'] | 'claimed';
    /** The token of the execution that wrote the row. */
    owner: string;
    claimed_tool: string | null;
    /** Past this time, the claim's owner is taken to be dead. */
    held_until: string | null;
    bytes: number;
    /** Each is JSON: what the figures need of the attempt, and all of it. */
    counted: string;
    record: string;
    /** JSON. It stands apart from the record, so that no list has to read it. */
    transcript: string | null;
  };
  trials: {
    id: string;
    organisation_id: string;
    evaluation_id: string;
    baseline_id: string;
    candidate_id: string;
    /** Each is JSON. The verdict is the part of the conclusion that a list shows. */
    terms: string;
    verdict: string | null;
    conclusion: string | null;
  };
}

export async function createRunTables(trx: Trx): Promise<void> {
  await createRuns(trx);
  await createPartitions(trx);
  await createAttempts(trx);
  await createTrials(trx);
}

async function createRuns({ schema }: Trx): Promise<void> {
  await schema
    .createTable('runs')
    .addColumn('id', 'text', primary)
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('evaluation_id', 'text', required)
    .addColumn('trial_id', 'text')
    .addColumn('status', 'text', required)
    .addColumn('round', 'integer', required)
    .addColumn('is_partial', 'integer', required)
    .addColumn('is_over_budget', 'integer', required)
    .addColumn('facts', 'text', required)
    .addColumn('budget', 'text', required)
    .addColumn('tally', 'text', required)
    .addColumn('finished_at', 'text')
    .execute();
  for (const owner of ['organisation', 'evaluation']) {
    await schema
      .createIndex(`runs_by_${owner}`)
      .on('runs')
      .columns([`${owner}_id`, 'id'])
      .where(sql.ref('trial_id'), 'is', null)
      .execute();
  }
  await schema.createIndex('runs_by_end').on('runs').column('finished_at').execute();
  await schema
    .createTable('run_details')
    .addColumn('run_id', 'text', (column) => partOf('runs')(column).primaryKey())
    .addColumn('outcome', 'text')
    .addColumn('plan', 'text', required)
    .addColumn('shared_tools', 'text', required)
    .addColumn('setup', 'text')
    .execute();
}

async function createPartitions({ schema }: Trx): Promise<void> {
  await schema
    .createTable('run_tracks')
    .addColumn('run_id', 'text', partOf('runs'))
    .addColumn('number', 'integer', required)
    .addColumn('position', 'integer', required)
    .addColumn('round', 'integer', required)
    .addColumn('is_waiting', 'integer', required)
    .addColumn('tally', 'text', required)
    .addPrimaryKeyConstraint('run_tracks_once', ['run_id', 'number'])
    .execute();
  await schema
    .createTable('run_scores')
    .addColumn('run_id', 'text', partOf('runs'))
    .addColumn('scenario', 'integer', required)
    .addColumn('passes', 'integer', required)
    .addColumn('tries', 'integer', required)
    .addPrimaryKeyConstraint('run_scores_once', ['run_id', 'scenario'])
    .execute();
}

/** Attempts have no foreign key: they are deleted after their run, a few at a time. */
async function createAttempts({ schema }: Trx): Promise<void> {
  await schema
    .createTable('attempts')
    .addColumn('run_id', 'text', required)
    .addColumn('position', 'integer', required)
    .addColumn('status', 'text', required)
    .addColumn('owner', 'text', required)
    .addColumn('claimed_tool', 'text')
    .addColumn('held_until', 'text')
    .addColumn('bytes', 'integer', required)
    .addColumn('counted', 'text', required)
    .addColumn('record', 'text', required)
    .addPrimaryKeyConstraint('attempts_once', ['run_id', 'position'])
    .execute();
  await schema
    .createIndex('attempts_by_status')
    .on('attempts')
    .columns(['run_id', 'status', 'position'])
    .execute();
}

export async function addTranscripts({ schema }: Trx): Promise<void> {
  await schema.alterTable('attempts').addColumn('transcript', 'text').execute();
}

export async function addRetries({ schema }: Trx): Promise<void> {
  await schema.alterTable('run_scores').addColumn('retried_position', 'integer').execute();
}

export async function addSpending({ schema }: Trx): Promise<void> {
  await schema
    .createTable('run_spending')
    .addColumn('id', 'text', primary)
    .addColumn('run_id', 'text', partOf('runs'))
    .addColumn('usage', 'text', required)
    .execute();
  await schema.createIndex('run_spending_by_run').on('run_spending').column('run_id').execute();
}

async function createTrials({ schema }: Trx): Promise<void> {
  await schema
    .createTable('trials')
    .addColumn('id', 'text', primary)
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('evaluation_id', 'text', required)
    .addColumn('baseline_id', 'text', required)
    .addColumn('candidate_id', 'text', required)
    .addColumn('terms', 'text', required)
    .addColumn('verdict', 'text')
    .addColumn('conclusion', 'text')
    .execute();
  for (const owner of ['organisation', 'evaluation'])
    await schema
      .createIndex(`trials_by_${owner}`)
      .on('trials')
      .columns([`${owner}_id`, 'id'])
      .execute();
}
