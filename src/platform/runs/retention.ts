/** Deletes runs and trials. A run goes at once; its attempts follow in batches, so that nothing waits for long. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Platform } from '../platform.ts';
import { DAY_MS } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';
import type { Chore } from '../tasks/housekeeping.ts';
import { isActive, lockRuns, type StoredRun } from './run.ts';

export const PURGE = 'run.purge';

const RUNS_AT_ONCE = 200;
const ATTEMPTS_AT_ONCE = 1000;

/** For a locked run, or a trial's two. Should this process die before it has purged their attempts, a task does. */
export async function removeRuns({ queue }: Platform, trx: Trx, runs: readonly StoredRun[]): Promise<void> {
  for (const { id, trialId, organisationId } of runs) {
    await trx.deleteFrom('runs').where('id', '=', id).execute();
    if (trialId !== null) await trx.deleteFrom('trials').where('id', '=', trialId).execute();
    await queue.add(trx, [{ kind: PURGE, organisationId, subject: id }]);
  }
}

export async function purgeAttempts(db: Db, runId: string): Promise<void> {
  for (let after = -1; ; await nextTurn()) {
    const rows = await db
      .selectFrom('attempts')
      .select('position')
      .where('run_id', '=', runId)
      .where('position', '>', after)
      .orderBy('position')
      .limit(ATTEMPTS_AT_ONCE)
      .execute();
    const last = rows.at(-1)?.position;
    if (last === undefined) return;
    await db
      .deleteFrom('attempts')
      .where('run_id', '=', runId)
      .where((is) => is.between('position', after + 1, last))
      .execute();
    after = last;
  }
}

/** Deletes the runs that ended before `date`, and the trials whose two runs did. Gives how many runs have gone. */
export async function deleteRunsBefore(
  platform: Platform,
  date: Date,
  signal?: AbortSignal,
): Promise<number> {
  const { db } = platform;
  const before = date.toISOString();
  let [deleted, after] = [0, ''];
  for (;;) {
    const old = await db
      .selectFrom('runs')
      .leftJoin('trials', 'trials.id', 'runs.trial_id')
      .select(['runs.id', 'baseline_id', 'candidate_id'])
      .where('finished_at', '<', before)
      .where('runs.id', '>', after)
      .orderBy('runs.id')
      .limit(RUNS_AT_ONCE)
      .execute();
    if (old.length === 0) return deleted;
    for (const { id, baseline_id: baseline, candidate_id: candidate } of old) {
      if (signal?.aborted) return deleted;
      after = id;
      const ids = baseline && candidate ? [baseline, candidate] : [id];
      if (!(await removeIfEnded(platform, ids, before))) continue;
      for (const each of ids) await purgeAttempts(db, each);
      deleted += ids.length;
    }
    await nextTurn();
  }
}

function removeIfEnded(platform: Platform, ids: string[], before: string): Promise<boolean> {
  return platform.db.transaction().execute(async (trx) => {
    const runs = await lockRuns(trx, ids);
    if (!runs || runs.some((run) => isActive(run) || (run.finishedAt ?? before) >= before)) return false;
    await removeRuns(platform, trx, runs);
    return true;
  });
}

/** Deletes the runs and trials of every organisation that ended longer ago than that. */
export const keepRunsFor =
  (days: number): Chore =>
  async (platform, signal) => {
    const runs = await deleteRunsBefore(platform, new Date(Date.now() - days * DAY_MS), signal);
    if (runs > 0) platform.log.info({ runs, days }, 'Deleted old runs');
  };
