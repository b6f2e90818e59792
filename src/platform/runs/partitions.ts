/**
 * How workers share a run. Its attempts are split into as many partitions as may be under way at once: with n
 * partitions, each has every nth attempt. A partition has one task at a time, for a short batch of its attempts. So a
 * run of any size has few tasks in the queue, and never keeps a worker's slot for long.
 */
import { writeJson } from '../../definitions/json.ts';
import { addUsage } from '../../definitions/usage.ts';
import { attemptsThatFit } from '../../evaluation/budget.ts';
import { noTotals } from '../../evaluation/totals.ts';
import type { Platform } from '../platform.ts';
import { now } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';
import type { NewTask } from '../tasks/task.ts';
import { isStillIn, lockRun, runIn, type StoredRun, totalsOfRows } from './run.ts';
import { spendingOf } from './spending.ts';

export const RUN_BATCH = 'run.slice';
export const SUMMARISE_RUN = 'run.sum_up';

export type BatchData = { position: number; round: number };

const batchTask = ({ id, organisationId, round }: StoredRun, position: number): NewTask => ({
  kind: RUN_BATCH,
  organisationId,
  subject: id,
  data: { position, round } satisfies BatchData,
});

const summaryTask = ({ id, organisationId }: StoredRun): NewTask => ({
  kind: SUMMARISE_RUN,
  organisationId,
  subject: id,
  lane: 'urgent',
});

/** Picks the row of the partition that has this position, as long as the run is in this round. */
export const partitionOf = (
  { id, round, header }: StoredRun,
  position: number,
): { run_id: string; number: number; round: number } => ({
  run_id: id,
  number: position % header.concurrency,
  round,
});

export async function insertPartitions(trx: Trx, run: StoredRun): Promise<void> {
  const partitions = Array.from({ length: run.header.concurrency }, (_, position) => ({
    ...partitionOf(run, position),
    position,
    is_waiting: 1 as const,
    tally: writeJson(noTotals()),
  }));
  if (partitions.length > 0) await trx.insertInto('run_tracks').values(partitions).execute();
}

/**
 * Gives a task to each waiting partition of a locked run, as far as the budget has room. If no attempts are left, the
 * run is summarised. If none can start, it stops.
 */
export async function scheduleBatches(platform: Platform, trx: Trx, run: StoredRun): Promise<void> {
  const all = await trx
    .selectFrom('run_tracks')
    .select(['position', 'is_waiting', 'tally'])
    .where('run_id', '=', run.id)
    .orderBy('position')
    .execute();
  const partitions = all.filter(({ position }) => position < run.header.planned);
  if (partitions.length === 0) return platform.queue.add(trx, [summaryTask(run)]);
  const waiting = partitions.flatMap((partition) => (partition.is_waiting ? partition.position : []));
  const underWay = partitions.length - waiting.length;
  const starting = waiting.slice(0, Math.max(0, (await roomInBudget(trx, run, all)) - underWay));
  if (starting.length === 0)
    return underWay === 0 ? stopRun(platform, trx, run, { isOverBudget: true }) : undefined;
  await trx
    .updateTable('run_tracks')
    .set({ is_waiting: 0 })
    .where('run_id', '=', run.id)
    .where('position', 'in', starting)
    .execute();
  await platform.queue.add(
    trx,
    starting.map((position) => batchTask(run, position)),
  );
}

/** How many attempts may be under way. In a trial, what the baseline spent counts against the candidate too. */
async function roomInBudget(
  trx: Trx,
  { id, budget, header, trialId }: StoredRun,
  partitions: { tally: string }[],
): Promise<number> {
  if (budget === null) return Number.POSITIVE_INFINITY;
  const baseline = trx
    .selectFrom('trials')
    .innerJoin('runs', 'runs.id', 'baseline_id')
    .select(['runs.id', 'tally'])
    .where('trials.id', '=', trialId);
  const before = header.side === 'candidate' ? await baseline.execute() : [];
  const totals = totalsOfRows([...partitions, ...before]);
  addUsage(totals.usage, await spendingOf(trx, [id, ...before.map((run) => run.id)]));
  return attemptsThatFit(budget, totals);
}

/** The run, unless it has stopped or this batch has been done since the task was made. */
export async function runOfBatch(
  db: Db,
  id: string,
  { position, round }: BatchData,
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

/** Notes that a partition is done up to `next`. If two workers ran the same batch, only the first moves it. */
export function advancePartition(
  platform: Platform,
  run: StoredRun,
  from: number,
  next: number,
): Promise<void> {
  // Without a budget, this concerns no other partition, so it need not wait for the run's lock.
  const hasBudget = run.budget !== null;
  return platform.db.transaction().execute(async (trx) => {
    if (hasBudget) await lockRun(trx, run.id);
    const moved = await trx
      .updateTable('run_tracks')
      .set({ position: next, is_waiting: hasBudget ? 1 : 0 })
      .where((is) => is.and({ ...partitionOf(run, from), position: from }))
      .returning('position')
      .executeTakeFirst();
    if (!moved) return;
    if (hasBudget) await scheduleBatches(platform, trx, run);
    else if (next < run.header.planned) await platform.queue.add(trx, [batchTask(run, next)]);
  });
}

/** Cancels a locked run. Its partitions are kept for a resume. They get round 0, so no worker can write to them. */
export async function stopRun(
  { queue }: Platform,
  trx: Trx,
  run: StoredRun,
  { isOverBudget = false } = {},
): Promise<void> {
  const partitions = await trx
    .updateTable('run_tracks')
    .set({ round: 0 })
    .where('run_id', '=', run.id)
    .returning('tally')
    .execute();
  const tally = writeJson(totalsOfRows(partitions));
  await trx
    .updateTable('runs')
    .set({ status: 'cancelled', tally, is_over_budget: isOverBudget ? 1 : 0, finished_at: now() })
    .where('id', '=', run.id)
    .execute();
  await queue.drop(trx, RUN_BATCH, run.id);
  await queue.add(trx, [summaryTask(run)]);
  if (run.header.side === 'baseline') await stopCandidate(trx, run);
}

/** Cancels the candidate that was waiting for this baseline. */
export async function stopCandidate(trx: Trx, { trialId }: StoredRun): Promise<void> {
  await trx
    .updateTable('runs')
    .set({ status: 'cancelled', finished_at: now() })
    .where('id', '=', trx.selectFrom('trials').select('candidate_id').where('id', '=', trialId))
    .execute();
}
