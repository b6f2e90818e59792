/** Sums a run up, and ends it. The reading is done first, so that the run is locked only for a moment. */

import { writeJson } from '../../definitions/json.ts';
import { dataOrText, type ReasonOrText, withData } from '../../definitions/reason.ts';
import { compareWithHistory } from '../../evaluation/history.ts';
import { Tally } from '../../evaluation/tally.ts';
import { summaryIn, type Totals } from '../../evaluation/totals.ts';
import { addNotices } from '../notices/notices.ts';
import { OVER_BUDGET } from '../notices/problems.ts';
import type { Platform } from '../platform.ts';
import { now } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';
import { countedOf } from './attempts.ts';
import { runsBefore } from './history.ts';
import { forgetRun } from './load-run.ts';
import { RUN_BATCH, stopCandidate } from './partitions.ts';
import {
  findDetails,
  findRunWithTotals,
  isActive,
  isStillIn,
  lockRun,
  type RunResult,
  type StoredRun,
  totalsOfRows,
} from './run.ts';
import { conclusionOf, startCandidate, storeConclusion } from './trial.ts';

/** Only a run that `isWhole` can show that a scenario is gone. */
export async function computeResult(db: Db, run: StoredRun, isWhole = false): Promise<RunResult> {
  const comparison = await compareWithHistory(() => runsBefore(db, run));
  const tally = new Tally(run.header.repeat);
  for await (const attempt of countedOf(db, run.id)) {
    tally.add(attempt);
    comparison?.add(attempt);
  }
  return { figures: tally.figures(), changes: comparison?.changes(run.header, isWhole && !run.isPartial) };
}

async function storeResult(trx: Trx, id: string, result: RunResult): Promise<void> {
  await trx
    .updateTable('run_details')
    .set({ outcome: writeJson(result) })
    .where('run_id', '=', id)
    .execute();
}

/** Ends a run that is locked and active. If its result has an error, the run has failed. */
export async function endRun(platform: Platform, trx: Trx, run: StoredRun, result: RunResult): Promise<void> {
  const { id, header } = run;
  const status = result.error === undefined ? 'finished' : 'failed';
  const totals = totalsOfRows(
    await trx.deleteFrom('run_tracks').where('run_id', '=', id).returning('tally').execute(),
  );
  await trx.deleteFrom('run_scores').where('run_id', '=', id).execute();
  await trx
    .updateTable('runs')
    .set({ status, tally: writeJson(totals), finished_at: now() })
    .where('id', '=', id)
    .execute();
  await storeResult(trx, id, result);
  if (status === 'failed') await platform.queue.drop(trx, RUN_BATCH, id);
  if (header.side === 'baseline')
    await (status === 'failed' ? stopCandidate(trx, run) : startCandidate(platform, trx, run));
  await addNoticesFor(platform, trx, run, totals, result);
}

async function addNoticesFor(
  platform: Platform,
  trx: Trx,
  run: StoredRun,
  totals: Totals,
  { changes, error, errorData }: RunResult,
): Promise<void> {
  const { id, organisationId, evaluationId, isPartial } = run;
  const { evaluation, repeat, side, startedBy } = run.header;
  if (side !== undefined || isPartial) return;
  const earlier = changes && (await findDetails(trx, changes.since));
  await addNotices(platform, trx, {
    id,
    organisationId,
    evaluationId,
    evaluation,
    repeat,
    changes,
    recoveredBefore: earlier?.result?.changes?.recovered.length ?? 0,
    error: error && dataOrText(errorData, error),
    isScheduled: startedBy.type === 'schedule',
    scripted: totals.scripted,
    summary: summaryIn(totals),
  });
}

export async function finishIfWhole(platform: Platform, id: string): Promise<void> {
  const { db } = platform;
  const run = await findRunWithTotals(db, id);
  if (!run || !isActive(run) || run.totals.counts.total < run.header.planned) return;
  forgetRun(id);
  const result = await computeResult(db, run, true);
  const conclusion = run.header.side === 'candidate' && (await conclusionOf(db, run));
  await db.transaction().execute(async (trx) => {
    if (!isStillIn(await lockRun(trx, id), run)) return;
    await endRun(platform, trx, run, result);
    if (conclusion) await storeConclusion(trx, run, conclusion);
  });
}

/** Stores the result of a run that has no attempts left, or has been cancelled. */
export async function summariseRun(platform: Platform, id: string): Promise<void> {
  const { db } = platform;
  const run = await findRunWithTotals(db, id);
  if (run?.status !== 'cancelled') return finishIfWhole(platform, id);
  const result = await computeResult(db, run);
  await db.transaction().execute(async (trx) => {
    if ((await lockRun(trx, id))?.round !== run.round) return;
    await storeResult(trx, id, result);
    if (run.isOverBudget && run.header.startedBy.type === 'schedule')
      await addNoticesFor(platform, trx, run, run.totals, { ...result, ...withData('error', OVER_BUDGET) });
  });
}

export async function failRun(platform: Platform, run: StoredRun, error: ReasonOrText): Promise<void> {
  const result = await computeResult(platform.db, run);
  await platform.db.transaction().execute(async (trx) => {
    const locked = await lockRun(trx, run.id);
    if (isStillIn(locked, run))
      await endRun(platform, trx, locked, { ...result, ...withData('error', error) });
  });
}
