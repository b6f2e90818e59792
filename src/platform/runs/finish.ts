/** Sums a run up, and ends it. The reading is done first, so that the run is locked only for a moment. */
import { Comparison } from '../../evaluation/changes.ts';
import { RunTally } from '../../evaluation/run-tally.ts';
import { addNotices } from '../notices/notices.ts';
import type { Platform } from '../platform.ts';
import { now } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';
import { countedOf } from './attempts.ts';
import { NO_PLAN } from './plans.ts';
import { forgetRun } from './ready.ts';
import { findRun, isActive, isStillIn, lockRun, type Outcome, runIn, type StoredRun } from './run.ts';
import { summaryIn } from './tally.ts';
import { SLICE, stopCandidate } from './tracks.ts';
import { conclusionOf, startCandidate, storeConclusion } from './trial.ts';

/** The evaluation's latest run before this one that finished with all its scenarios, and has a pass rate. */
async function lastWholeRun(db: Db, { id, evaluationId }: StoredRun): Promise<StoredRun | undefined> {
  const row = await db
    .selectFrom('runs')
    .selectAll()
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
    .limit(1)
    .executeTakeFirst();
  return row && runIn(row);
}

export async function outcomeOf(db: Db, run: StoredRun): Promise<Outcome> {
  const { id, facts, tally, isPartial } = run;
  const earlier = run.trialId === null ? await lastWholeRun(db, run) : undefined;
  const comparison =
    earlier &&
    (await Comparison.with({
      id: earlier.id,
      summary: summaryIn(earlier.tally),
      attempts: () => countedOf(db, earlier.id),
    }));
  const sums = new RunTally({ ...facts, id, plan: NO_PLAN, partial: isPartial }, comparison);
  for await (const attempt of countedOf(db, id)) sums.add(attempt);
  const { figures, changes } = sums.overview(tally.counts.total === facts.planned ? 'finished' : 'cancelled');
  return { figures, changes };
}

async function storeOutcome(trx: Trx, id: string, outcome: Outcome): Promise<void> {
  await trx
    .updateTable('run_details')
    .set({ outcome: JSON.stringify(outcome) })
    .where('run_id', '=', id)
    .execute();
}

/** For a run that is locked and active. With an error in its outcome, it has failed. */
export async function endRun(platform: Platform, trx: Trx, run: StoredRun, outcome: Outcome): Promise<void> {
  const { id, organisationId, evaluationId, isPartial, facts, tally } = run;
  const { changes, error } = outcome;
  const status = error === undefined ? 'finished' : 'failed';
  await trx.updateTable('runs').set({ status, finished_at: now() }).where('id', '=', id).execute();
  await storeOutcome(trx, id, outcome);
  await trx.deleteFrom('run_tracks').where('run_id', '=', id).execute();
  if (status === 'failed') await platform.queue.drop(trx, SLICE, id);
  if (facts.side === 'baseline')
    await (status === 'failed' ? stopCandidate(trx, run) : startCandidate(platform, trx, run));
  if (facts.side !== undefined || isPartial) return;
  await addNotices(platform, trx, {
    ...{ id, organisationId, evaluationId, status, changes },
    ...{ evaluation: facts.evaluation, scripted: tally.scripted, summary: summaryIn(tally) },
  });
}

/** For a run that has no attempts left, or has been cancelled. */
export async function sumUp(platform: Platform, id: string): Promise<void> {
  const { db } = platform;
  const run = await findRun(db, id);
  if (!run) return;
  const isWhole = isActive(run) && run.tally.counts.total === run.facts.planned;
  if (!isWhole && run.status !== 'cancelled') return;
  forgetRun(id);
  const outcome = await outcomeOf(db, run);
  const conclusion = isWhole && run.facts.side === 'candidate' && (await conclusionOf(db, run));
  await db.transaction().execute(async (trx) => {
    const locked = await lockRun(trx, id);
    if (!isWhole) {
      if (locked?.round === run.round) await storeOutcome(trx, id, outcome);
    } else if (isStillIn(locked, run)) {
      await endRun(platform, trx, locked, outcome);
      if (conclusion) await storeConclusion(trx, locked, conclusion);
    }
  });
}

export async function failRun(platform: Platform, run: StoredRun, error: string): Promise<void> {
  const outcome = await outcomeOf(platform.db, run);
  await platform.db.transaction().execute(async (trx) => {
    const locked = await lockRun(trx, run.id);
    if (isStillIn(locked, run)) await endRun(platform, trx, locked, { ...outcome, error });
  });
}
