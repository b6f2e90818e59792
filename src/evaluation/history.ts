/** Chooses, from an evaluation's past runs, what a new run is compared with. */

import { isWhole } from '../definitions/findings/run.ts';
import { hasPassRate } from '../definitions/pass-rate.ts';
import type { RunOverview } from '../definitions/records.ts';
import { type ComparedAttempts, Comparison, type EarlierRun } from './changes.ts';

/** How many past runs are opened in one search. */
const MOST_OPENED = 30;

type OpenedRun = EarlierRun & Pick<RunOverview, 'summary' | 'planned' | 'finishedAt' | 'cancelled'>;

export interface PastRun {
  id: string;
  /** False if it is known, without opening the run, that it cannot be the baseline. */
  mayBeBaseline: boolean;
  /** Returns undefined if it cannot be read. */
  open(): OpenedRun | undefined;
}

/** Goes through the past runs from the newest, each time it is called. The runs of trials are left out. */
export type RunHistory = () => Iterable<PastRun> | AsyncIterable<PastRun>;

/** The latest run that finished with all the scenarios, and has a pass rate. */
export async function baselineIn(history: RunHistory): Promise<EarlierRun | undefined> {
  let left = MOST_OPENED;
  for await (const past of history()) {
    if (!past.mayBeBaseline) continue;
    const run = past.open();
    if (run && isWhole(run) && hasPassRate(run.summary)) return run;
    if (--left === 0) break;
  }
  return undefined;
}

export async function compareWithHistory(history: RunHistory): Promise<Comparison | undefined> {
  const baseline = await baselineIn(history);
  return baseline && Comparison.with(baseline, attemptsOfOthers(history, baseline.id));
}

async function* attemptsOfOthers(history: RunHistory, baselineId: string): AsyncGenerator<ComparedAttempts> {
  let left = MOST_OPENED;
  for await (const past of history()) {
    if (past.id === baselineId) continue;
    yield past.open()?.attempts() ?? [];
    if (--left === 0) return;
  }
}
