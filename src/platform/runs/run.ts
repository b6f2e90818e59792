/** A run as the store has it. */

import { type SelectQueryBuilder, sql } from 'kysely';
import type { RunRow, RunStatus } from '../../definitions/api/runs.ts';
import { readJson } from '../../definitions/json.ts';
import type { Changes, Figures, Plan, Usage } from '../../definitions/records.ts';
import { sumOfUsage } from '../../definitions/usage.ts';
import type { RunStart } from '../../evaluation/overview.ts';
import { sumOfTotals, type Totals } from '../../evaluation/totals.ts';
import type { TrialSide } from '../../evaluation/trial.ts';
import type { Actor } from '../access/roles.ts';
import type { ErrorFields } from '../live/error-fields.ts';
import { notFound } from '../refusal.ts';
import type { Db, Tables, Trx } from '../store/tables.ts';
import type { SharedTool } from './hidden-tools.ts';

export type StartedBy = RunRow['startedBy'];

/** What is settled when a run starts. */
export interface RunHeader extends Omit<RunStart, 'id' | 'plan' | 'partial' | 'replayed'> {
  startedBy: StartedBy;
  /** The most attempts that are under way at once, which is the number of its partitions. */
  concurrency: number;
  side?: TrialSide;
  /** The run that it is compared with. It is chosen at the start, so that retries and the result agree on it. */
  baselineId?: string;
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
  header: RunHeader;
  budget: number | null;
  finishedAt: string | null;
}

export type RunWithTotals = StoredRun & { totals: Totals };

/** What is worked out from all of a run's attempts when it ends. If it has an `error`, the run failed. */
export interface RunResult extends ErrorFields {
  figures: Figures;
  changes?: Changes;
}

export interface RunDetails {
  plan: Plan;
  sharedTools: SharedTool[];
  result: RunResult | undefined;
}

export const isActive = ({ status }: { status: RunStatus }): boolean =>
  status === 'queued' || status === 'running';

export const runIn = (row: Tables['runs']): StoredRun => ({
  id: row.id,
  organisationId: row.organisation_id,
  evaluationId: row.evaluation_id,
  trialId: row.trial_id,
  status: row.status,
  round: row.round,
  isPartial: row.is_partial === 1,
  isOverBudget: row.is_over_budget === 1,
  header: readJson(row.facts),
  budget: readJson(row.budget),
  finishedAt: row.finished_at,
});

export const totalsOfRows = (rows: readonly { tally: string }[]): Totals =>
  sumOfTotals(rows.map((row) => readJson(row.tally)));

export async function findRun(db: Db, id: string): Promise<StoredRun | undefined> {
  const row = await db.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
  return row && runIn(row);
}

/** One statement reads a run, its partitions and its spending, so that they agree with each other. */
export async function runsWithTotals(
  query: SelectQueryBuilder<Tables, 'runs', object>,
): Promise<RunWithTotals[]> {
  const ofPartitions = sql`select string_agg(run_tracks.tally, ',') from run_tracks where run_id = runs.id`;
  const ofSpending = sql<
    string | null
  >`(select string_agg(run_spending.usage, ',') from run_spending where run_id = runs.id)`;
  const rows = await query
    .selectAll()
    .select(sql<string | null>`case when finished_at is null then (${ofPartitions}) end`.as('tallies'))
    .select(ofSpending.as('spending'))
    .execute();
  return rows.map((row) => {
    const totals = sumOfTotals(readJson(`[${row.tallies ?? row.tally}]`));
    const usage = sumOfUsage([totals.usage, ...readJson<Usage[]>(`[${row.spending ?? ''}]`)]);
    return { ...runIn(row), totals: { ...totals, usage } };
  });
}

export async function findRunWithTotals(db: Db, id: string): Promise<RunWithTotals | undefined> {
  return (await runsWithTotals(db.selectFrom('runs').where('id', '=', id)))[0];
}

export async function getRun(db: Db, { organisationId }: Actor, id: string): Promise<RunWithTotals> {
  const run = await findRunWithTotals(db, id);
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

/** Undefined if any of them has been deleted. */
export async function lockRuns(trx: Trx, ids: readonly string[]): Promise<StoredRun[] | undefined> {
  const runs: (StoredRun | undefined)[] = [];
  for (const id of ids) runs.push(await lockRun(trx, id));
  return runs.every((run) => run !== undefined) ? runs : undefined;
}

/** A run between one start or resume and the next stop. */
export type Round = Pick<StoredRun, 'id' | 'round'>;

export const isStillIn = (run: StoredRun | undefined, { round }: Round): run is StoredRun =>
  run !== undefined && isActive(run) && run.round === round;

export async function detailsOf(db: Db, id: string): Promise<RunDetails> {
  const details = await findDetails(db, id);
  if (details) return details;
  throw notFound('run', id);
}

export async function findDetails(db: Db, id: string): Promise<RunDetails | undefined> {
  const row = await db
    .selectFrom('run_details')
    .select(['plan', 'shared_tools', 'outcome'])
    .where('run_id', '=', id)
    .executeTakeFirst();
  if (!row) return undefined;
  return {
    plan: readJson(row.plan),
    sharedTools: readJson(row.shared_tools),
    result: row.outcome === null ? undefined : readJson(row.outcome),
  };
}
