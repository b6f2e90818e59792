/** Cancels, resumes and deletes a run, or a trial's two runs together. */

import { writeJson } from '../../definitions/json.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import type { Caller } from '../access/roles.ts';
import { audit } from '../audit/audit.ts';
import type { Platform } from '../platform.ts';
import { conflict, notFound } from '../refusal.ts';
import type { Trx } from '../store/tables.ts';
import { admitFor } from './admit.ts';
import { scheduleBatches, stopRun } from './partitions.ts';
import { removeRuns } from './retention.ts';
import { findRun, getRun, isActive, lockRuns, type StoredRun } from './run.ts';
import { readSetup } from './setup.ts';
import { getTrial } from './trial.ts';

export interface Subject {
  noun: 'run' | 'trial';
  id: string;
}

const nounOf = ({ noun }: Subject): { subject: Reason } => ({ subject: reason(`runs.${noun}`) });

async function runsOf({ db }: Platform, caller: Caller, { noun, id }: Subject): Promise<StoredRun[]> {
  if (noun === 'trial') {
    const { baseline, candidate } = await getTrial(db, caller, id);
    return [baseline, candidate];
  }
  const run = await getRun(db, caller, id);
  if (run.trialId === null) return [run];
  throw conflict(reason('runs.halfOfTrial', { id: run.trialId }));
}

/** `work` is given the runs, locked, and those of them that have not finished. */
async function change(
  platform: Platform,
  caller: Caller,
  subject: Subject,
  work: (trx: Trx, unfinished: StoredRun[], runs: StoredRun[]) => Promise<void>,
): Promise<void> {
  const ids = (await runsOf(platform, caller, subject)).map(({ id }) => id);
  await platform.db.transaction().execute(async (trx) => {
    const runs = await lockRuns(trx, ids);
    if (!runs) throw notFound(subject.noun, subject.id);
    const unfinished = runs.filter(({ status }) => status !== 'finished');
    await work(trx, unfinished, runs);
  });
}

export function cancel(platform: Platform, caller: Caller, subject: Subject): Promise<void> {
  return change(platform, caller, subject, async (trx, [run]) => {
    if (run?.status === 'cancelled') return;
    if (run && isActive(run)) return stopRun(platform, trx, run);
    throw conflict(reason(run ? 'runs.cancelFailed' : 'runs.cancelFinished', nounOf(subject)));
  });
}

/** A resumed run keeps the settings that it started with, except that it may be given a new budget. */
export async function resume(
  platform: Platform,
  caller: Caller,
  subject: Subject,
  budget: number | undefined,
): Promise<void> {
  const [first] = await runsOf(platform, caller, subject);
  // A budget is refused unless the run's models have prices.
  if (first && budget !== undefined) {
    const setup = await readSetup(platform, first.id);
    const workspace = await platform.workspaces.current(caller.organisationId);
    if (setup) await admitFor(caller, platform, workspace, setup, { ...first.header, budget });
  }
  await change(platform, caller, subject, async (trx, [run, ...later]) => {
    if (run?.status !== 'cancelled')
      throw conflict(
        reason(run && isActive(run) ? 'runs.resumeActive' : 'runs.resumeEnded', nounOf(subject)),
      );
    for (const waiting of later) await reopen(trx, waiting, budget);
    await scheduleBatches(platform, trx, await reopen(trx, run, budget));
    if ((await findRun(trx, run.id))?.isOverBudget) throw conflict(reason('runs.budgetSpent'), ['budget']);
  });
}

async function reopen(trx: Trx, run: StoredRun, newBudget: number | undefined): Promise<StoredRun> {
  const [round, budget] = [run.round + 1, newBudget ?? run.budget];
  await trx
    .updateTable('runs')
    .set({ status: 'queued', round, budget: writeJson(budget), is_over_budget: 0, finished_at: null })
    .where('id', '=', run.id)
    .execute();
  await trx.updateTable('run_details').set({ outcome: null }).where('run_id', '=', run.id).execute();
  await trx.updateTable('run_tracks').set({ round, is_waiting: 1 }).where('run_id', '=', run.id).execute();
  return { ...run, status: 'queued', round, budget };
}

export function remove(platform: Platform, caller: Caller, subject: Subject): Promise<void> {
  const { noun, id } = subject;
  return change(platform, caller, subject, async (trx, _unfinished, runs) => {
    if (runs.some(isActive)) throw conflict(reason('runs.deleteActive', nounOf(subject)));
    await removeRuns(platform, trx, runs);
    await audit(trx, caller, `${noun}.deleted`, `${noun}s/${id}`, { evaluation: runs[0]?.header.evaluation });
  });
}
