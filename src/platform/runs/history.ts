/** An evaluation's past runs in the store, for a run to be compared with. */

import { hasPassRate } from '../../definitions/pass-rate.ts';
import type { PastRun } from '../../evaluation/history.ts';
import { summaryIn } from '../../evaluation/totals.ts';
import type { Db } from '../store/tables.ts';
import { countedOf } from './attempts.ts';
import { type RunWithTotals, runsWithTotals, type StoredRun } from './run.ts';

const RUNS_AT_ONCE = 50;

/** The runs that started before `run`, newest first. A trial's runs are compared only with each other. */
export async function* runsBefore(db: Db, run: StoredRun): AsyncGenerator<PastRun> {
  if (run.trialId !== null) return;
  for (let before: string | undefined = run.id; before !== undefined; ) {
    const page: RunWithTotals[] = await runsWithTotals(
      db
        .selectFrom('runs')
        .where('trial_id', 'is', null)
        .where('evaluation_id', '=', run.evaluationId)
        .where('id', '<', before)
        .orderBy('id', 'desc')
        .limit(RUNS_AT_ONCE),
    );
    for (const earlier of page) yield asPastRun(db, earlier, run.header.baselineId);
    before = page[RUNS_AT_ONCE - 1]?.id;
  }
}

/** No run after the baseline can take its place. If the baseline has been deleted, an older one does. */
function asPastRun(db: Db, run: RunWithTotals, baselineId = run.id): PastRun {
  const { id, header, status, isPartial, finishedAt } = run;
  const summary = summaryIn(run.totals);
  return {
    id,
    mayBeBaseline: id <= baselineId && status === 'finished' && !isPartial && hasPassRate(summary),
    open: () => ({
      ...header,
      id,
      summary,
      finishedAt: finishedAt ?? undefined,
      attempts: () => countedOf(db, id),
    }),
  };
}
