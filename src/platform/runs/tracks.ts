/**
 * How a run's work is shared out. Its attempts are dealt onto as many tracks as may be under way at once. A track has
 * one task at a time, for a short slice of it, so a run of any size has few tasks in line and leaves a slot soon.
 */

import { writeJson } from '../../definitions/json.ts';
import { attemptsThatFit } from '../../evaluation/budget.ts';
import type { Platform } from '../platform.ts';
import { now } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';
import type { NewTask } from '../tasks/task.ts';
import { isStillIn, lockRun, runIn, type StoredRun } from './run.ts';
import { spendingOf } from './spending.ts';
import { emptyTally, sumOfRows } from './tally.ts';

export const SLICE = 'run.slice';
export const SUM_UP = 'run.sum_up';

export type SliceData = { position: number; round: number };

const sliceTask = ({ id, organisationId, round }: StoredRun, position: number): NewTask => ({
  kind: SLICE,
  organisationId,
  subject: id,
  data: { position, round } satisfies SliceData,
});

const sumUpTask = ({ id, organisationId }: StoredRun): NewTask => ({
  kind: SUM_UP,
  organisationId,
  subject: id,
  lane: 'urgent',
});

/** Picks the row of the track that has this position, as long as the run is in this round. */
export const trackOf = (
  { id, round, facts }: StoredRun,
  position: number,
): { run_id: string; number: number; round: number } => ({
  run_id: id,
  number: position % facts.concurrency,
  round,
});

export async function layTracks(trx: Trx, run: StoredRun): Promise<void> {
  const tracks = Array.from({ length: run.facts.concurrency }, (_, position) => ({
    ...trackOf(run, position),
    position,
    is_waiting: 1 as const,
    tally: writeJson(emptyTally()),
  }));
  if (tracks.length > 0) await trx.insertInto('run_tracks').values(tracks).execute();
}

/**
 * Sees to it that a locked run goes on: gives a task to each waiting track that the budget has room for. When nothing
 * is left, the run is summed up; when nothing can start, it stops.
 */
export async function release(platform: Platform, trx: Trx, run: StoredRun): Promise<void> {
  const all = await trx
    .selectFrom('run_tracks')
    .select(['position', 'is_waiting', 'tally'])
    .where('run_id', '=', run.id)
    .orderBy('position')
    .execute();
  const tracks = all.filter(({ position }) => position < run.facts.planned);
  if (tracks.length === 0) return platform.queue.add(trx, [sumUpTask(run)]);
  const waiting = tracks.flatMap((track) => (track.is_waiting ? track.position : []));
  const underWay = tracks.length - waiting.length;
  const released = waiting.slice(0, Math.max(0, (await roomIn(trx, run, all)) - underWay));
  if (released.length === 0)
    return underWay === 0 ? stopRun(platform, trx, run, { isOverBudget: true }) : undefined;
  await trx
    .updateTable('run_tracks')
    .set({ is_waiting: 0 })
    .where('run_id', '=', run.id)
    .where('position', 'in', released)
    .execute();
  await platform.queue.add(
    trx,
    released.map((position) => sliceTask(run, position)),
  );
}

/** A trial's two runs share one budget, so the candidate goes on from what the baseline has spent. */
async function roomIn(
  trx: Trx,
  { id, budget, facts, trialId }: StoredRun,
  tracks: { tally: string }[],
): Promise<number> {
  if (budget === null) return Number.POSITIVE_INFINITY;
  const baseline = trx
    .selectFrom('trials')
    .innerJoin('runs', 'runs.id', 'baseline_id')
    .select(['runs.id', 'tally'])
    .where('trials.id', '=', trialId);
  const before = facts.side === 'candidate' ? await baseline.execute() : [];
  const { usage, dearest } = sumOfRows([...tracks, ...before]);
  const unfinished = await spendingOf(trx, [id, ...before.map((run) => run.id)]);
  return attemptsThatFit(budget - (usage.cost ?? 0) - (unfinished.cost ?? 0), dearest);
}

/** The run, unless it has stopped or this slice has been done since the task was made. */
export async function runAwaiting(
  db: Db,
  id: string,
  { position, round }: SliceData,
): Promise<StoredRun | undefined> {
  const row = await db
    .selectFrom('runs')
    .innerJoin('run_tracks', 'run_tracks.run_id', 'runs.id')
    .selectAll('runs')
    .where('id', '=', id)
    .where('position', '=', position)
    .executeTakeFirst();
  const run = row && runIn(row);
  return isStillIn(run, { id, round }) ? run : undefined;
}

/** Notes that a track is done up to `next`. Of two goes at one slice, only the first moves it. */
export function advance(platform: Platform, run: StoredRun, from: number, next: number): Promise<void> {
  // Without a budget, this concerns no other track, so it need not wait for the run's lock.
  const hasBudget = run.budget !== null;
  return platform.db.transaction().execute(async (trx) => {
    if (hasBudget) await lockRun(trx, run.id);
    const moved = await trx
      .updateTable('run_tracks')
      .set({ position: next, is_waiting: hasBudget ? 1 : 0 })
      .where((is) => is.and({ ...trackOf(run, from), position: from }))
      .returning('position')
      .executeTakeFirst();
    if (!moved) return;
    if (hasBudget) await release(platform, trx, run);
    else if (next < run.facts.planned) await platform.queue.add(trx, [sliceTask(run, next)]);
  });
}

/** Cancels a locked run. Its tracks are kept for a resume, in a round that no worker is in. */
export async function stopRun(
  { queue }: Platform,
  trx: Trx,
  run: StoredRun,
  { isOverBudget = false } = {},
): Promise<void> {
  const tracks = await trx
    .updateTable('run_tracks')
    .set({ round: 0 })
    .where('run_id', '=', run.id)
    .returning('tally')
    .execute();
  const tally = writeJson(sumOfRows(tracks));
  await trx
    .updateTable('runs')
    .set({ status: 'cancelled', tally, is_over_budget: isOverBudget ? 1 : 0, finished_at: now() })
    .where('id', '=', run.id)
    .execute();
  await queue.drop(trx, SLICE, run.id);
  await queue.add(trx, [sumUpTask(run)]);
  if (run.facts.side === 'baseline') await stopCandidate(trx, run);
}

/** A candidate that was waiting for this baseline waits no longer. */
export async function stopCandidate(trx: Trx, { trialId }: StoredRun): Promise<void> {
  await trx
    .updateTable('runs')
    .set({ status: 'cancelled', finished_at: now() })
    .where('id', '=', trx.selectFrom('trials').select('candidate_id').where('id', '=', trialId))
    .execute();
}
