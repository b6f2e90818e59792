/** The one runner. It takes jobs as a stream and hands each attempt on, so its memory stays flat. */

import { runSpan } from '../context/rehearsal-spans.ts';
import { tracer } from '../context/tracing.ts';
import type { Attempt, Usage } from '../definitions/records.ts';
import { addUsage, noUsage } from '../definitions/usage.ts';
import { type AttemptOptions, interruptedAttempt, runAttempt, wasStopped } from './attempt.ts';
import type { Budget } from './budget.ts';
import type { Prepared } from './prepare.ts';
import type { Scenario } from './scenario.ts';

export interface Job {
  scenario: Scenario;
  repeat: number;
  /** Its place in the order of the scenarios. */
  position: number;
  /** The tool of a real call that an earlier, unfinished go at this job had claimed. */
  claimed?: string;
}

export interface RunOptions extends AttemptOptions {
  concurrency: number;
  budget?: Budget;
  /** Whether a scenario that has just failed gets a second go. */
  deservesRetry?(scenario: string): boolean;
  /**
   * Is told all that a job has used so far, after each reply that cost something. If the job is stopped or killed,
   * that is the only account of it; otherwise its attempt takes the place of this.
   */
  spend?(usage: Usage, job: Job): void | Promise<void>;
  /** Takes each attempt as it finishes. Those that the signal stops are dropped. */
  sink(attempt: Attempt, job: Job): void | Promise<void>;
}

export type RunEnd = 'finished' | 'cancelled' | 'over_budget';

/** Sorts by time, and is safe as a file name. */
export function newRunId(now = new Date()): string {
  const [date, time] = now
    .toISOString()
    .replace(/[-:.Z]/g, '')
    .split('T') as [string, string];
  return `${date}-${time.slice(0, 6)}-${time.slice(6)}${crypto.randomUUID().slice(0, 5)}`;
}

export async function* jobsOf({ evaluation }: Prepared, repeats: number): AsyncGenerator<Job> {
  let position = 0;
  for await (const scenario of evaluation.scenarios()) {
    for (let repeat = 1; repeat <= repeats; repeat++) yield { scenario, repeat, position: position++ };
  }
}

export const runJobs: typeof workThrough = (prepared, jobs, options) =>
  tracer
    ? tracer.span<RunEnd>(runSpan(prepared.evaluation.name), () => workThrough(prepared, jobs, options))
    : workThrough(prepared, jobs, options);

async function workThrough(
  prepared: Prepared,
  jobs: AsyncGenerator<Job>,
  options: RunOptions,
): Promise<RunEnd> {
  const { concurrency, signal, budget, sink } = options;
  let end: RunEnd = 'finished';

  // The workers share one generator. When one of them leaves it, by an error too, it ends for all.
  async function work(): Promise<void> {
    for await (const job of jobs) {
      if (budget && !(await budget.admit())) {
        end = 'over_budget';
        return;
      }
      let attempt: Attempt | undefined;
      try {
        attempt = signal?.aborted ? undefined : await carryOut(prepared, job, options);
      } finally {
        budget?.settle(attempt);
      }
      if (!attempt) {
        end = 'cancelled';
        return;
      }
      await sink(attempt, job);
    }
  }

  const workers = Array.from({ length: concurrency }, work);
  const failure = (await Promise.allSettled(workers)).find((result) => result.status === 'rejected');
  if (failure) throw failure.reason;
  return end;
}

/** Undefined when the signal stopped it. */
async function carryOut(prepared: Prepared, job: Job, options: RunOptions): Promise<Attempt | undefined> {
  const { scenario, repeat, claimed } = job;
  if (claimed !== undefined) return interruptedAttempt(scenario, repeat, claimed);
  const key = { scenario: scenario.name, repeat };
  const used = noUsage();
  let isOver = false;
  function spent(usage: Usage): void | Promise<void> {
    addUsage(used, usage);
    // A nested agent whose time ran out may still be replied to, after the attempt has been handed on.
    if (usage.cost && !isOver) return options.spend?.({ ...used }, job);
  }
  try {
    const attempt = await runAttempt(prepared, scenario, key, { ...options, spent });
    if (wasStopped(attempt, options.signal)) return undefined;
    if (attempt.status !== 'failed' || !options.deservesRetry?.(scenario.name)) return attempt;
    const retry = await runAttempt(prepared, scenario, { ...key, retry: true }, { ...options, spent });
    return wasStopped(retry, options.signal) ? undefined : { ...attempt, retry };
  } finally {
    isOver = true;
  }
}
