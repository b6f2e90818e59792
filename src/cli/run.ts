/** One run from the command line, new or resumed: its progress, and its file. */
import type { Attempt, RunOverview } from '../definitions/records.ts';
import type { AttemptOptions } from '../evaluation/attempt.ts';
import { type Budget, costOf } from '../evaluation/budget.ts';
import type { Comparison } from '../evaluation/changes.ts';
import type { Prepared } from '../evaluation/prepare.ts';
import { NumberedRows } from '../evaluation/row-name.ts';
import { type RunStart, RunTally } from '../evaluation/run-tally.ts';
import { type Job, jobsOf, runJobs } from '../evaluation/runner.ts';
import { RunFile } from '../reports/runs/run-file.ts';
import { countLine, type RunLine, type RunRequest } from '../reports/runs/run-lines.ts';
import { type CommonOptions, untilInterrupted } from './command.ts';
import { showProgress } from './progress.ts';
import type { ReplayFlags } from './replay.ts';
import type { ReportFlags } from './report-files.ts';
import type { Terminal } from './terminal.ts';

export interface RunFlags extends CommonOptions, ReportFlags, ReplayFlags {
  repeat?: number;
  concurrency: number;
  strict?: boolean;
  only?: string[];
  budget?: number;
}

interface Setting extends Pick<AttemptOptions, 'tapes'> {
  terminal: Terminal;
  /** The project's. */
  folder: string;
  start: RunStart;
  request: RunRequest;
  /** The file of the run to go on with. */
  resumes?: string;
  concurrency: number;
  budget: Budget | undefined;
  comparison?: Comparison;
  onAttempt?(attempt: Attempt): void;
}

const keyOf = (scenario: string, repeat: number): string => `${repeat} ${scenario}`;

/** The attempts are only in the file, so memory stays flat. */
export async function runAndSave(
  prepared: Prepared,
  setting: Setting,
): Promise<{ run: RunOverview; path: string }> {
  const { terminal, start, request, resumes, concurrency, budget, comparison, tapes } = setting;
  const tally = new RunTally(start, comparison);
  const done = new Set<string>();
  const claims = new Map<string, string>();
  const numbered = new NumberedRows();
  const recall = (line: RunLine): void => {
    countLine(tally, line);
    if (line.type === 'claim') claims.set(keyOf(line.scenario, line.repeat), line.tool);
    if (line.type !== 'attempt') return;
    numbered.note(line);
    done.add(keyOf(line.scenario, line.repeat));
    budget?.count(costOf(line));
  };
  const file = resumes ? RunFile.reopen(resumes, recall) : RunFile.create(setting.folder, start, request);
  const lostCost = tally.abandonUnfinished();
  budget?.deduct(lostCost);

  async function* unfinished(): AsyncGenerator<Job> {
    for await (const job of jobsOf(prepared, start.repeat)) {
      const key = keyOf(job.scenario.name, job.repeat);
      const storedKey = keyOf(numbered.storedName(job.scenario.name), job.repeat);
      if (!done.has(key) && !done.has(storedKey))
        yield { ...job, claimed: claims.get(key) ?? claims.get(storedKey) };
    }
  }

  const progress = showProgress(terminal, prepared.scenarioCount * start.repeat, done.size);
  const end = await untilInterrupted((signal) =>
    runJobs(prepared, resumes ? unfinished() : jobsOf(prepared, start.repeat), {
      concurrency,
      signal,
      budget,
      tapes,
      deservesRetry: request.baseline === undefined ? undefined : comparison?.deservesRetry,
      claim: (key, tool) => file.claim(key, tool),
      spend(usage, { position }) {
        tally.spend(position, usage);
        file.spend(position, usage);
      },
      sink(attempt, job) {
        file.add(attempt, job);
        tally.add(attempt, job.position);
        setting.onAttempt?.(attempt);
        progress.advance();
      },
    }),
  ).finally(progress.stop);
  const run = tally.overview(end);
  file.finish(run);
  return { run, path: file.path };
}

export function stopLine({ summary, planned, overBudget }: RunOverview): string {
  const why = overBudget ? ': another attempt could pass the budget' : '';
  return `Stopped after ${summary.total} of ${planned} attempts${why}.`;
}
