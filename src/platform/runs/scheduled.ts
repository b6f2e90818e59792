import { EnsayoError } from '../../definitions/errors.ts';
import { withData } from '../../definitions/reason.ts';
import { noUsage } from '../../definitions/usage.ts';
import { now } from '../store/ids.ts';
import type { ScheduledAction } from '../tasks/task.ts';
import { admit } from './admit.ts';
import { endRun } from './finish.ts';
import { sharedToolsIn } from './hidden-tools.ts';
import { scheduleBatches } from './partitions.ts';
import { NO_PLAN } from './plans.ts';
import type { StartedBy } from './run.ts';
import { type Setup, setupOf } from './setup.ts';
import { blankRun, DEFAULT_CONCURRENCY, insertRun, newRun } from './start.ts';

/** There is no request to refuse, so a scheduled run that cannot start is stored as a failed run. */
export const scheduledRun: ScheduledAction = async (platform, workspace, entry, dueAt) => {
  const startedBy: StartedBy = { type: 'schedule', dueAt: dueAt.toISOString() };
  const request = { repeat: 1, concurrency: DEFAULT_CONCURRENCY };
  let setup: Setup | undefined;
  try {
    setup = setupOf(workspace, entry, {});
    const sides = await admit(platform, workspace, setup, request);
    const made = newRun(platform, { workspace, entry, setup, sides, request, startedBy });
    return async (trx) => {
      await insertRun(trx, made);
      await scheduleBatches(platform, trx, made.run);
    };
  } catch (error) {
    if (!(error instanceof EnsayoError)) throw error;
    const header = {
      evaluation: entry.name,
      startedAt: now(),
      repeat: 1,
      planned: 0,
      concurrency: 0,
      startedBy,
    };
    const run = { ...blankRun(workspace, entry), header };
    const sharedTools = setup ? sharedToolsIn(setup) : [];
    const figures = { usage: noUsage(), latencyMs: { median: 0, p95: 0 }, flaky: [] };
    const why = workspace.origin.secrets.hideInReason(error.reason);
    return async (trx) => {
      await insertRun(trx, { run, plan: NO_PLAN, sharedTools, sealedSetup: null });
      await endRun(platform, trx, run, { figures, ...withData('error', why) });
    };
  }
};
