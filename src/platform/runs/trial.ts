/** A trial is two runs, the baseline's and then the candidate's. Its status follows from theirs. */

import type { RunStatus } from '../../definitions/api/runs.ts';
import { readJson, writeJson } from '../../definitions/json.ts';
import type { Trial } from '../../definitions/records.ts';
import { concludeTrial } from '../../evaluation/trial.ts';
import type { Actor } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { notFound } from '../refusal.ts';
import type { Db, Tables, Trx } from '../store/tables.ts';
import { attemptsOf } from './attempts.ts';
import { scheduleBatches } from './partitions.ts';
import { lockRun, type RunWithTotals, runsWithTotals, type StoredRun } from './run.ts';
import type { TrialTerms } from './setup.ts';

export type StoredTerms = TrialTerms & { margin: number } & Pick<Trial, 'warnings' | 'warningsData'>;
export type Verdict = Pick<Trial, 'verdict' | 'difference' | 'moreScenarios' | 'saving'>;
export type Conclusion = Verdict & Pick<Trial, 'differing' | 'firstError' | 'firstErrorData'>;

export interface StoredTrial {
  id: string;
  status: RunStatus;
  terms: StoredTerms;
  verdict: Verdict | undefined;
  baseline: RunWithTotals;
  candidate: RunWithTotals;
}

export const TRIAL_COLUMNS = ['id', 'baseline_id', 'candidate_id', 'terms', 'verdict'] as const;
type SelectedTrial = Pick<Tables['trials'], (typeof TRIAL_COLUMNS)[number]>;

function statusOfTrial(baseline: StoredRun, candidate: StoredRun, verdict: Verdict | undefined): RunStatus {
  // The runs are read a moment after the trial's own row, so they may have finished since.
  if (candidate.status === 'finished' && !verdict) return 'running';
  if (baseline.status !== 'finished') return baseline.status;
  return candidate.status === 'queued' ? 'running' : candidate.status;
}

/** Leaves out any that has been deleted meanwhile. */
export async function trialsIn(db: Db, rows: readonly SelectedTrial[]): Promise<StoredTrial[]> {
  if (rows.length === 0) return [];
  const ids = rows.flatMap((row) => [row.baseline_id, row.candidate_id]);
  const found = await runsWithTotals(db.selectFrom('runs').where('id', 'in', ids));
  const runs = new Map(found.map((run) => [run.id, run]));
  return rows.flatMap((row) => {
    const [baseline, candidate] = [runs.get(row.baseline_id), runs.get(row.candidate_id)];
    if (!baseline || !candidate) return [];
    const verdict = row.verdict === null ? undefined : readJson<Verdict>(row.verdict);
    const status = statusOfTrial(baseline, candidate, verdict);
    return { id: row.id, status, terms: readJson(row.terms), verdict, baseline, candidate };
  });
}

export async function getTrial(
  db: Db,
  { organisationId }: Pick<Actor, 'organisationId'>,
  id: string,
): Promise<StoredTrial> {
  const rows = await db
    .selectFrom('trials')
    .select(TRIAL_COLUMNS)
    .where((is) => is.and({ id, organisation_id: organisationId }))
    .execute();
  const [trial] = await trialsIn(db, rows);
  if (trial) return trial;
  throw notFound('trial', id);
}

export async function readConclusion(db: Db, { id, verdict }: StoredTrial): Promise<Conclusion | undefined> {
  if (!verdict) return undefined;
  const row = await db.selectFrom('trials').select('conclusion').where('id', '=', id).executeTakeFirst();
  return row?.conclusion ? readJson(row.conclusion) : undefined;
}

export async function startCandidate(platform: Platform, trx: Trx, baseline: StoredRun): Promise<void> {
  const trial = await getTrial(trx, baseline, baseline.trialId ?? '');
  const candidate = await lockRun(trx, trial.candidate.id);
  if (candidate) await scheduleBatches(platform, trx, candidate);
}

export async function conclusionOf(db: Db, candidate: StoredRun): Promise<Conclusion> {
  const { terms, baseline } = await getTrial(db, candidate, candidate.trialId ?? '');
  const { verdict, difference, moreScenarios, saving, differing, firstError, firstErrorData } =
    await concludeTrial(
      terms,
      { attempts: () => attemptsOf(db, baseline.id) },
      { attempts: () => attemptsOf(db, candidate.id) },
    );
  return { verdict, difference, moreScenarios, saving, differing, firstError, firstErrorData };
}

export async function storeConclusion(
  trx: Trx,
  { trialId }: StoredRun,
  conclusion: Conclusion,
): Promise<void> {
  // Lists show this part to everyone.
  const { verdict, difference, moreScenarios, saving } = conclusion;
  const listed: Verdict = { verdict, difference, moreScenarios, saving };
  await trx
    .updateTable('trials')
    .set({ verdict: writeJson(listed), conclusion: writeJson(conclusion) })
    .where('id', '=', trialId)
    .execute();
}
