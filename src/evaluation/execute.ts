/** Carries out a whole run, or the two runs of a trial, in this process. The caller only says where each is kept. */
import type { RunOverview } from '../definitions/records.ts';
import { Budget } from './budget.ts';
import type { Comparison } from './changes.ts';
import { overviewOf, type RunStart } from './overview.ts';
import type { Prepared } from './prepare.ts';
import type { Tapes } from './replay/tapes.ts';
import { type Job, type RunSink, runJobs } from './runner.ts';
import type { Tally } from './tally.ts';
import { sumOfTotals } from './totals.ts';
import type { PreparedTrial, TrialSide } from './trial.ts';

/** One run, open for writing. `Saved` is what the caller makes of it at the end. */
export interface RunContext<Saved> {
  start: RunStart;
  /** Empty, unless the run is being resumed. */
  tally: Tally;
  source: AsyncGenerator<Job>;
  sink: RunSink;
  /** Is called when no more attempts will come, even after an error. */
  close?(): void;
  save(overview: RunOverview): Saved;
}

export interface ExecutionSettings {
  concurrency: number;
  signal: AbortSignal | undefined;
  /** Replaces the evaluation's own. A trial's two runs share it. */
  budget: number | undefined;
  /** They are closed at the end, however it comes. */
  tapes: Tapes;
  /** Receives the message that says where the replies of a stopped recording are. */
  onRecordingStopped?(message: string): void;
  comparison?: Comparison;
  /** A scenario that passed in the run of `comparison` and fails now is tried once more. */
  retriesRegressions?: boolean;
}

export function executeRun<Saved>(
  prepared: Prepared,
  open: () => RunContext<Saved>,
  settings: ExecutionSettings,
): Promise<Saved> {
  return closingTapes(settings, async () => {
    const context = open();
    const overview = await runToEnd(prepared, context, settings);
    return { result: context.save(overview), isFinished: !overview.cancelled };
  });
}

/** Half a trial has no verdict, so if either run is stopped, only that run's overview is returned. */
export type TrialRuns<Saved> = Record<TrialSide, Saved> | { stopped: RunOverview };

export function executeTrial<Saved>(
  trial: PreparedTrial,
  open: (side: TrialSide) => RunContext<Saved>,
  settings: ExecutionSettings,
): Promise<TrialRuns<Saved>> {
  return closingTapes<TrialRuns<Saved>>(settings, async () => {
    const saved = {} as Record<TrialSide, Saved>;
    let earlier: Tally | undefined;
    for (const side of ['baseline', 'candidate'] as const) {
      const context = open(side);
      const overview = await runToEnd(trial[side], context, settings, { side, earlier });
      saved[side] = context.save(overview);
      if (overview.cancelled) return { result: { stopped: overview }, isFinished: false };
      earlier = context.tally;
    }
    return { result: saved, isFinished: true };
  });
}

/** In a trial, `earlier` is the baseline's tally, whose cost counts against the candidate's budget. */
async function runToEnd(
  prepared: Prepared,
  { start, tally, source, sink, close }: RunContext<unknown>,
  settings: ExecutionSettings,
  { side, earlier }: { side?: TrialSide; earlier?: Tally } = {},
): Promise<RunOverview> {
  const { concurrency, signal, tapes, comparison, budget = prepared.evaluation.budget } = settings;
  const totals = earlier ? [earlier.totals, tally.totals] : [tally.totals];
  const countingSink: RunSink = {
    claim: sink.claim,
    spend(usage, job) {
      tally.spend(job.position, usage);
      return sink.spend?.(usage, job);
    },
    add(attempt, job) {
      tally.add(attempt, job.position);
      comparison?.add(attempt);
      return sink.add(attempt, job);
    },
  };
  const end = await runJobs(prepared, {
    source,
    sink: countingSink,
    concurrency,
    signal,
    budget: budget === undefined ? undefined : new Budget(budget, () => sumOfTotals(totals)),
    tapes: tapes.forSide(side),
    shouldRetry: settings.retriesRegressions ? comparison?.takeRetry : undefined,
  }).finally(close);
  return overviewOf(start, tally, end, comparison);
}

async function closingTapes<Result>(
  { tapes, onRecordingStopped }: ExecutionSettings,
  work: () => Promise<{ result: Result; isFinished: boolean }>,
): Promise<Result> {
  let isFinished = false;
  try {
    const ended = await work();
    isFinished = ended.isFinished;
    return ended.result;
  } finally {
    const message = tapes.close(isFinished);
    if (message) onRecordingStopped?.(message);
  }
}
