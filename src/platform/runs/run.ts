/** A run as the store has it. */
import { type Selectable, type SelectQueryBuilder, sql } from 'kysely';
import { readJson } from '../../definitions/json.ts';
import type { Reason } from '../../definitions/reason.ts';
import type { Changes, Figures, Plan, Usage } from '../../definitions/records.ts';
import { sumOfUsage } from '../../definitions/usage.ts';
import type { RunStart } from '../../evaluation/run-tally.ts';
import type { Actor } from '../access/roles.ts';
import { notFound } from '../refusal.ts';
import type { Db, Tables, Trx } from '../store/tables.ts';
import type { SharedTool } from './hidden-tools.ts';
import type { RunStatus, RunTables } from './tables.ts';
import { type StoredTally, sumOf } from './tally.ts';

export type Side = 'baseline' | 'candidate';

export type Starter = { type: 'member'; id: string; name: string } | { type: 'schedule'; dueAt: string };

/** What is settled when it starts. */
export interface Facts extends Omit<RunStart, 'id' | 'plan' | 'partial' | 'replayed'> {
  startedBy: Starter;
  /** The most attempts that are under way at once, which is the number of its tracks. */
  concurrency: number;
  side?: Side;
}

export interface StoredRun {
  id: string;
  organisationId: string;
  evaluationId: string;
  trialId: string | null;
  status: RunStatus;
  round: number;
  isPartial: boolean;
  isOverBudget: boolean;
  facts: Facts;
  budget: number | null;
  finishedAt: string | null;
}

/** A run with what has finished of it so far. */
export type TalliedRun = StoredRun & { tally: StoredTally };

export interface Outcome {
  figures: Figures;
  changes?: Changes;
  /** Why the run failed. */
  error?: string;
  errorData?: Reason;
}

export interface Details {
  plan: Plan;
  sharedTools: SharedTool[];
  outcome: Outcome | undefined;
}

export const isActive = ({ status }: { status: RunStatus }): boolean =>
  status === 'queued' || status === 'running';

export const runIn = (row: Selectable<RunTables['runs']>): StoredRun => ({
  id: row.id,
  organisationId: row.organisation_id,
  evaluationId: row.evaluation_id,
  trialId: row.trial_id,
  status: row.status,
  round: row.round,
  isPartial: row.is_partial === 1,
  isOverBudget: row.is_over_budget === 1,
  facts: readJson(row.facts),
  budget: readJson(row.budget),
  finishedAt: row.finished_at,
});

export async function findRun(db: Db, id: string): Promise<StoredRun | undefined> {
  const row = await db.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
  return row && runIn(row);
}

/** One statement reads a run, its tracks and its spending, so that all are of one moment. */
export async function talliedRuns(query: SelectQueryBuilder<Tables, 'runs', object>): Promise<TalliedRun[]> {
  const ofTracks = sql`select string_agg(run_tracks.tally, ',') from run_tracks where run_id = runs.id`;
  const ofSpending = sql<
    string | null
  >`(select string_agg(run_spending.usage, ',') from run_spending where run_id = runs.id)`;
  const rows = await query
    .selectAll()
    .select(sql<string | null>`case when finished_at is null then (${ofTracks}) end`.as('tallies'))
    .select(ofSpending.as('spending'))
    .execute();
  return rows.map((row) => {
    const tally = sumOf(readJson(`[${row.tallies ?? row.tally}]`));
    const usage = sumOfUsage([tally.usage, ...readJson<Usage[]>(`[${row.spending ?? ''}]`)]);
    return { ...runIn(row), tally: { ...tally, usage } };
  });
}

export async function findTalliedRun(db: Db, id: string): Promise<TalliedRun | undefined> {
  return (await talliedRuns(db.selectFrom('runs').where('id', '=', id)))[0];
}

export async function getRun(db: Db, { organisationId }: Actor, id: string): Promise<TalliedRun> {
  const run = await findTalliedRun(db, id);
  if (run?.organisationId === organisationId) return run;
  throw notFound('run', id);
}

/** Nobody else changes the run until the transaction ends. Of a trial's two, lock the baseline first. */
export async function lockRun(trx: Trx, id: string): Promise<StoredRun | undefined> {
  const row = await trx
    .updateTable('runs')
    .set((run) => ({ round: run.ref('round') }))
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirst();
  return row && runIn(row);
}

/** A run between one start or resume and the next stop. */
export type Round = Pick<StoredRun, 'id' | 'round'>;

export const isStillIn = (run: StoredRun | undefined, { round }: Round): run is StoredRun =>
  run !== undefined && isActive(run) && run.round === round;

export async function detailsOf(db: Db, id: string): Promise<Details> {
  const row = await db
    .selectFrom('run_details')
    .select(['plan', 'shared_tools', 'outcome'])
    .where('run_id', '=', id)
    .executeTakeFirst();
  if (!row) throw notFound('run', id);
  return {
    plan: readJson(row.plan),
    sharedTools: readJson(row.shared_tools),
    outcome: row.outcome === null ? undefined : readJson(row.outcome),
  };
}
