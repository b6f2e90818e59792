/** Sums a run up, and ends it. The reading is done first, so that the run is locked only for a moment. */

import { writeJson } from '../../definitions/json.ts';
import { type ReasonOrText, withData } from '../../definitions/reason.ts';
import { Comparison, MOST_LOOKED_BACK } from '../../evaluation/changes.ts';
import { RunTally } from '../../evaluation/run-tally.ts';
import { addNotices } from '../notices/notices.ts';
import { OVER_BUDGET } from '../notices/trouble.ts';
import type { Platform } from '../platform.ts';
import { now } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';
import { countedOf } from './attempts.ts';
import { NO_PLAN } from './plans.ts';
import { forgetRun } from './ready.ts';
import {
  findTalliedRun,
  isActive,
  isStillIn,
  lockRun,
  type Outcome,
  type StoredRun,
  type TalliedRun,
  talliedRuns,
} from './run.ts';
import { type StoredTally, summaryIn, sumOfRows } from './tally.ts';
import { SLICE, stopCandidate } from './tracks.ts';
import { conclusionOf, startCandidate, storeConclusion } from './trial.ts';

/** The evaluation's latest run before this one that finished with all its scenarios, and has a pass rate. */
async function lastWholeRun(db: Db, { id, evaluationId }: StoredRun): Promise<TalliedRun | undefined> {
  const [run] = await talliedRuns(
    db
      .selectFrom('runs')
      .where('trial_id', 'is', null)
      .where((is) => is.and({ evaluation_id: evaluationId, status: 'finished', is_partial: 0 }))
      .where('id', '<', id)
      .where(({ exists, selectFrom }) =>
        exists(
          selectFrom('attempts')
            .select('position')
            .whereRef('run_id', '=', 'runs.id')
            .where('attempts.status', 'in', ['passed', 'failed']),
        ),
      )
      .orderBy('id', 'desc')
      .limit(1),
  );
  return run;
}

/** The attempts of each of the evaluation's runs before this one, newest first, but for the run `except`. */
async function* attemptsOfOthers(
  db: Db,
  { id, evaluationId }: StoredRun,
  except: string,
): AsyncGenerator<ReturnType<typeof countedOf>> {
  const others = await db
    .selectFrom('runs')
    .select('id')
    .where('trial_id', 'is', null)
    .where('evaluation_id', '=', evaluationId)
    .where('id', '<', id)
    .where('id', '!=', except)
    .orderBy('id', 'desc')
    .limit(MOST_LOOKED_BACK)
    .execute();
  for (const other of others) yield countedOf(db, other.id);
}

/** Only a run that `isWhole` can show that a scenario is gone. */
export async function outcomeOf(db: Db, run: StoredRun, isWhole = false): Promise<Outcome> {
  const { id, facts, isPartial } = run;
  const earlier = run.trialId === null ? await lastWholeRun(db, run) : undefined;
  const comparison =
    earlier &&
    (await Comparison.with(
      {
        ...earlier.facts,
        id: earlier.id,
        summary: summaryIn(earlier.tally),
        attempts: () => countedOf(db, earlier.id),
      },
      attemptsOfOthers(db, run, earlier.id),
    ));
  const sums = new RunTally({ ...facts, id, plan: NO_PLAN, partial: isPartial }, comparison);
  for await (const attempt of countedOf(db, id)) sums.add(attempt, attempt.position);
  const { figures, changes } = sums.overview(isWhole ? 'finished' : 'cancelled');
  return { figures, changes };
}

async function storeOutcome(trx: Trx, id: string, outcome: Outcome): Promise<void> {
  await trx
    .updateTable('run_details')
    .set({ outcome: writeJson(outcome) })
    .where('run_id', '=', id)
    .execute();
}

/** For a run that is locked and active. With an error in its outcome, it has failed. */
export async function endRun(platform: Platform, trx: Trx, run: StoredRun, outcome: Outcome): Promise<void> {
  const { id, facts } = run;
  const status = outcome.error === undefined ? 'finished' : 'failed';
  const tally = sumOfRows(
    await trx.deleteFrom('run_tracks').where('run_id', '=', id).returning('tally').execute(),
  );
  await trx.deleteFrom('run_scores').where('run_id', '=', id).execute();
  await trx
    .updateTable('runs')
    .set({ status, tally: writeJson(tally), finished_at: now() })
    .where('id', '=', id)
    .execute();
  await storeOutcome(trx, id, outcome);
  if (status === 'failed') await platform.queue.drop(trx, SLICE, id);
  if (facts.side === 'baseline')
    await (status === 'failed' ? stopCandidate(trx, run) : startCandidate(platform, trx, run));
  await tellOf(platform, trx, run, tally, outcome);
}

async function tellOf(
  platform: Platform,
  trx: Trx,
  run: StoredRun,
  tally: StoredTally,
  { changes, error }: Outcome,
): Promise<void> {
  const { id, organisationId, evaluationId, isPartial } = run;
  const { evaluation, repeat, side, startedBy } = run.facts;
  if (side !== undefined || isPartial) return;
  await addNotices(platform, trx, {
    ...{ id, organisationId, evaluationId, evaluation, repeat, changes, error },
    ...{ isScheduled: startedBy.type === 'schedule', scripted: tally.scripted, summary: summaryIn(tally) },
  });
}

export async function finishIfWhole(platform: Platform, id: string): Promise<void> {
  const { db } = platform;
  const run = await findTalliedRun(db, id);
  if (!run || !isActive(run) || run.tally.counts.total < run.facts.planned) return;
  forgetRun(id);
  const outcome = await outcomeOf(db, run, true);
  const conclusion = run.facts.side === 'candidate' && (await conclusionOf(db, run));
  await db.transaction().execute(async (trx) => {
    if (!isStillIn(await lockRun(trx, id), run)) return;
    await endRun(platform, trx, run, outcome);
    if (conclusion) await storeConclusion(trx, run, conclusion);
  });
}

/** For a run that has no attempts left, or has been cancelled. */
export async function sumUp(platform: Platform, id: string): Promise<void> {
  const { db } = platform;
  const run = await findTalliedRun(db, id);
  if (run?.status !== 'cancelled') return finishIfWhole(platform, id);
  const outcome = await outcomeOf(db, run);
  await db.transaction().execute(async (trx) => {
    if ((await lockRun(trx, id))?.round !== run.round) return;
    await storeOutcome(trx, id, outcome);
    if (run.isOverBudget && run.facts.startedBy.type === 'schedule')
      await tellOf(platform, trx, run, run.tally, { ...outcome, error: OVER_BUDGET });
  });
}

export async function failRun(platform: Platform, run: StoredRun, error: ReasonOrText): Promise<void> {
  const outcome = await outcomeOf(platform.db, run);
  await platform.db.transaction().execute(async (trx) => {
    const locked = await lockRun(trx, run.id);
    if (isStillIn(locked, run))
      await endRun(platform, trx, locked, { ...outcome, ...withData('error', error) });
  });
}
