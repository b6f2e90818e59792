/** What `eval` takes from past runs: one to resume, the scenarios that failed, and one to compare with. */
import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import * as z from 'zod';
import { EnsayoError } from '../definitions/errors.ts';
import { parseJson } from '../definitions/json.ts';
import { wentWrong } from '../definitions/pass-rate.ts';
import { ATTEMPT_STATUSES } from '../definitions/records.ts';
import type { EarlierRun } from '../evaluation/changes.ts';
import { readTextFile, shownPath } from '../project/files/text-file.ts';
import { runPath } from '../reports/runs/run-file.ts';
import { openRun, type SavedRun, savedRuns } from '../reports/runs/saved-runs.ts';

export interface History {
  /** The project's. */
  folder: string;
  evaluation: string;
  warn(message: string): void;
}

/** Newest first. A trial's runs have other tools or another agent, so they are left out. */
function* runsOf({ folder, evaluation, warn }: History): Generator<SavedRun> {
  for (const run of savedRuns(folder, warn))
    if (run.header.evaluation === evaluation && !run.header.request.trial) yield run;
}

export function lastRun(history: History): SavedRun | undefined {
  for (const run of runsOf(history)) return run;
  return undefined;
}

/** The last that went through every scenario, other than the run `except`. */
export function lastWholeRun(history: History, except?: string): EarlierRun | undefined {
  for (const { path, header } of runsOf(history)) {
    if (header.partial || header.id === except) continue;
    try {
      const run = openRun(path);
      if (run.finishedAt && !run.cancelled) return run;
    } catch (error) {
      if (!(error instanceof EnsayoError)) throw error;
      history.warn(error.message);
    }
  }
  return undefined;
}

/** The scenarios with an attempt that failed or errored. */
export async function notPassedIn(folder: string, id: string): Promise<Set<string>> {
  const path = runPath(folder, id);
  if (!existsSync(path)) throw new EnsayoError('usage', `The run ${id} is gone. Start a new one.`);
  const names = new Set<string>();
  for await (const { scenario, status } of openRun(path).attempts())
    if (wentWrong({ status })) names.add(scenario);
  return names;
}

/** `source` is a file, or the id of one of the project's runs. Gives its whole path. */
export function findBaseline(source: string, folder: string): string {
  const path = [resolve(source), runPath(folder, source)].find((each) => existsSync(each));
  if (path) return path;
  throw new EnsayoError(
    'usage',
    `There is no baseline "${source}". Save one with: ensayo eval --json > baseline.json`,
  );
}

const printedRun = z.object({
  id: z.string(),
  evaluation: z.string(),
  summary: z.object({ passRate: z.number() }),
  attempts: z.array(z.object({ scenario: z.string(), status: z.enum(ATTEMPT_STATUSES) })),
});

export function readBaseline(path: string, evaluation: string): EarlierRun {
  const run = extname(path) === '.jsonl' ? openRun(path) : readPrinted(path);
  if (run.evaluation === evaluation) return run;
  throw new EnsayoError(
    'usage',
    `The baseline ${shownPath(path)} is a run of "${run.evaluation}", not of "${evaluation}". Give another.`,
  );
}

function readPrinted(path: string): EarlierRun & { evaluation: string } {
  const run = printedRun.safeParse(parseJson(readTextFile(path, Number.POSITIVE_INFINITY))).data;
  if (run) return { ...run, attempts: () => run.attempts };
  throw new EnsayoError(
    'usage',
    `${shownPath(path)} is not a run. A baseline is what "ensayo eval --json" printed.`,
  );
}
