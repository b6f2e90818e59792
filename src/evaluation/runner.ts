/** The one runner. It takes scenarios as a stream and hands each attempt on, so its memory stays flat. */
import type { Attempt, Run, Summary } from '../definitions/records.ts';
import { runAttempt } from './attempt.ts';
import type { Prepared } from './prepare.ts';
import type { Scenario } from './scenario.ts';
import { Tally } from './statistics.ts';

export interface RunOptions {
  repeat: number;
  concurrency: number;
  /** Stops the run. Attempts that were under way are dropped. */
  signal: AbortSignal | undefined;
  /** Takes each attempt as it finishes, with its position in the order of the scenarios. */
  sink(attempt: Attempt, position: number): void | Promise<void>;
}

/** Sorts by time, and is safe as a file name. */
export function newRunId(now = new Date()): string {
  const time = now.toISOString().replace(/[-:]/g, '').replace('T', '-').slice(0, 15);
  return `${time}-${crypto.randomUUID().slice(0, 6)}`;
}

export interface RunEnd {
  summary: Summary;
  /** The signal stopped it before every attempt had finished. */
  cancelled: boolean;
}

/** `byPosition` may have gaps, where attempts were dropped. */
export function asRun(id: string, { evaluation, plan }: Prepared, end: RunEnd, byPosition: Attempt[]): Run {
  const attempts = byPosition.filter(Boolean);
  const run: Run = {
    id,
    evaluation: evaluation.name,
    summary: end.summary,
    attempts,
    warnings: plan.warnings,
  };
  if (attempts.some(({ scripted }) => scripted)) run.scripted = true;
  if (end.cancelled) run.cancelled = true;
  return run;
}

export async function runEvaluation(prepared: Prepared, options: RunOptions): Promise<RunEnd> {
  const { repeat, concurrency, signal, sink } = options;
  const tally = new Tally(repeat);
  const jobs = jobsOf(prepared.evaluation.scenarios(), repeat);

  // The workers share one generator. When one of them leaves it, by an error too, it ends for all.
  async function work(): Promise<void> {
    for await (const job of jobs) {
      if (signal?.aborted) return;
      const attempt = await runAttempt(prepared, job.scenario, job.repeat, signal);
      // Stopping a judge makes its attempt errored, which is no result either.
      if (attempt.steps.at(-1)?.status === 'aborted' || (signal?.aborted && attempt.status === 'errored'))
        return;
      tally.add(attempt);
      await sink(attempt, job.position);
    }
  }

  const planned = prepared.scenarioCount * repeat;
  const workers = Array.from({ length: Math.min(concurrency, planned) }, work);
  const failure = (await Promise.allSettled(workers)).find((result) => result.status === 'rejected');
  if (failure) throw failure.reason;
  const summary = tally.summary();
  return { summary, cancelled: summary.total < planned };
}

async function* jobsOf(
  scenarios: Iterable<Scenario> | AsyncIterable<Scenario>,
  repeats: number,
): AsyncGenerator<{ scenario: Scenario; repeat: number; position: number }> {
  let position = 0;
  for await (const scenario of scenarios) {
    for (let repeat = 1; repeat <= repeats; repeat++) yield { scenario, repeat, position: position++ };
  }
}
