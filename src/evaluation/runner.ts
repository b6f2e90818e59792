/** The one runner. It takes jobs from a source and hands each attempt to a sink, so its memory stays flat. */
import { runSpan } from '../context/rehearsal-spans.ts';
import { tracer } from '../context/tracing.ts';
import type { Attempt, Usage } from '../definitions/records.ts';
import { addUsage, noUsage } from '../definitions/usage.ts';
import { type AttemptOptions, interruptedAttempt, runAttempt, wasStopped } from './attempt.ts';
import type { Budget } from './budget.ts';
import type { Prepared } from './prepare.ts';
import type { Scenario } from './scenario.ts';

/** An attempt that is yet to be made. */
export interface Job {
  scenario: Scenario;
  repeat: number;
  /** Its place in the order of the scenarios. */
  position: number;
  /** Set if the job was interrupted earlier, after it had claimed a real call to this tool. It is not run again. */
  claimed?: string;
}

/** Where the runner writes what happens. */
export interface RunSink extends Pick<AttemptOptions, 'claim'> {
  /**
   * Receives all that a job has used so far, after each reply that cost something. If the job is stopped or killed,
   * this is the only record of its cost. Otherwise its attempt replaces it.
   */
  spend?(usage: Usage, job: Job): void | Promise<void>;
  /** Receives each attempt as it finishes. Those that the signal stops are dropped. */
  add(attempt: Attempt, job: Job): void | Promise<void>;
}

interface RunnerOptions extends Pick<AttemptOptions, 'signal' | 'tapes'> {
  source: AsyncGenerator<Job>;
  sink: RunSink;
  concurrency: number;
  budget?: Budget;
  /** Whether a scenario that has just failed is tried once more. */
  shouldRetry?(scenario: string): boolean | Promise<boolean>;
}

export type RunEnd = 'finished' | 'cancelled' | 'over_budget';

export async function* jobsOf({ evaluation }: Prepared, repeats: number): AsyncGenerator<Job> {
  let position = 0;
  for await (const scenario of evaluation.scenarios()) {
    for (let repeat = 1; repeat <= repeats; repeat++) yield { scenario, repeat, position: position++ };
  }
}

export function runJobs(prepared: Prepared, options: RunnerOptions): Promise<RunEnd> {
  const run = (): Promise<RunEnd> => runConcurrently(prepared, options);
  return tracer ? tracer.span<RunEnd>(runSpan(prepared.evaluation.name), run) : run();
}

async function runConcurrently(prepared: Prepared, options: RunnerOptions): Promise<RunEnd> {
  const { source, sink, concurrency, signal, budget } = options;
  let end: RunEnd = 'finished';

  // The loops share one generator. When one of them leaves it, even by an error, it ends for all.
  async function work(): Promise<void> {
    for await (const job of source) {
      if (budget && !(await budget.acquire())) {
        end = 'over_budget';
        return;
      }
      try {
        const attempt = signal?.aborted ? undefined : await runJob(prepared, job, options);
        if (!attempt) {
          end = 'cancelled';
          return;
        }
        await sink.add(attempt, job);
      } finally {
        budget?.release();
      }
    }
  }

  const loops = Array.from({ length: concurrency }, work);
  const failure = (await Promise.allSettled(loops)).find((result) => result.status === 'rejected');
  if (failure) throw failure.reason;
  return end;
}

/** Returns undefined if the signal stopped it. */
async function runJob(
  prepared: Prepared,
  job: Job,
  { sink, signal, tapes, shouldRetry }: RunnerOptions,
): Promise<Attempt | undefined> {
  const { scenario, repeat, claimed } = job;
  if (claimed !== undefined) return interruptedAttempt(scenario, repeat, claimed);
  const key = { scenario: scenario.name, repeat };
  const used = noUsage();
  let isOver = false;
  function spent(usage: Usage): void | Promise<void> {
    addUsage(used, usage);
    // A nested agent that timed out may still get a reply after the attempt has been handed on.
    if (usage.cost && !isOver) return sink.spend?.({ ...used }, job);
  }
  const options = { signal, tapes, claim: sink.claim, spent };
  try {
    const attempt = await runAttempt(prepared, scenario, key, options);
    if (wasStopped(attempt, signal)) return undefined;
    if (attempt.status !== 'failed' || !(await shouldRetry?.(scenario.name))) return attempt;
    const retry = await runAttempt(prepared, scenario, { ...key, retry: true }, options);
    return wasStopped(retry, signal) ? undefined : { ...attempt, retry };
  } finally {
    isOver = true;
  }
}
