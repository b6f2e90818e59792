/** What `eval` takes from past runs: one to resume, the scenarios that failed, and one to compare with. */
import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import * as z from 'zod';
import { isWhole } from '../definitions/findings/run.ts';
import { parseJson } from '../definitions/json.ts';
import { wentWrong } from '../definitions/pass-rate.ts';
import { ATTEMPT_STATUSES, type RunSource } from '../definitions/records.ts';
import { Comparison, type EarlierRun } from '../evaluation/changes.ts';
import { compareWithHistory, type PastRun } from '../evaluation/history.ts';
import { NumberedRows } from '../evaluation/row-name.ts';
import type { Evaluation, Scenario } from '../evaluation/scenario.ts';
import { hasLabel } from '../evaluation/select.ts';
import { readTextFile, shownPath } from '../project/files/text-file.ts';
import { runPath } from '../reports/runs/run-file.ts';
import type { SavedFlags } from '../reports/runs/run-lines.ts';
import { openRun, type SavedRun, savedRuns, unlessDamaged } from '../reports/runs/saved-runs.ts';
import { usageError } from './command.ts';

export interface HistoryQuery {
  /** The project's folder. */
  folder: string;
  evaluation: string;
  warn(message: string): void;
}

/** Newest first. A trial's runs have other tools or another agent, so they are left out. */
function* runsOf({ folder, evaluation, warn }: HistoryQuery): Generator<SavedRun> {
  for (const run of savedRuns(folder, warn))
    if (run.header.evaluation === evaluation && !run.header.request.trial) yield run;
}

export function lastRun(history: HistoryQuery): SavedRun | undefined {
  const [last] = runsOf(history);
  return last;
}

function* pastRuns(history: HistoryQuery, except: string | undefined): Generator<PastRun> {
  for (const { path, header } of runsOf(history)) {
    const open = (): RunSource | undefined => unlessDamaged(() => openRun(path), history.warn);
    if (header.id !== except) yield { id: header.id, mayBeBaseline: !header.partial, open };
  }
}

/** With the baseline, if there is one, and else with the evaluation's past runs. `resumed` is the id of this run. */
export async function comparisonFor(
  history: HistoryQuery,
  baseline: string | undefined,
  resumed: string | undefined,
): Promise<Comparison | undefined> {
  if (baseline !== undefined) return Comparison.with(readBaseline(baseline, history.evaluation));
  return compareWithHistory(() => pastRuns(history, resumed));
}

/**
 * Picks the scenarios that still fail as of the run `id`, each by its latest result back to the last whole run.
 * A scenario with no result is picked in two cases: the run that should have given it one was stopped, or a failed
 * scenario is gone, and this may be that one under a new name.
 */
export async function stillFailing(
  history: HistoryQuery,
  id: string,
  evaluation: Evaluation,
): Promise<(scenario: Scenario) => boolean> {
  if (!existsSync(runPath(history.folder, id))) throw usageError(`The run ${id} is gone. Start a new one.`);
  const fails = new Map<string, boolean>();
  const stopped: SavedFlags[] = [];
  const numbered = new NumberedRows();
  let isReached = false;
  for (const { path, header } of runsOf(history)) {
    isReached ||= header.id === id;
    if (!isReached) continue;
    const run = openRun(path);
    for (const [scenario, hasFailed] of await resultsIn(run, numbered))
      if (!fails.has(scenario)) fails.set(scenario, hasFailed);
    if (isWhole(run) && !header.partial) break;
    if (!isWhole(run) && header.request.failedIn === undefined) stopped.push(header.request);
  }
  const storedName = (name: string): string => (fails.has(name) ? name : numbered.storedName(name));
  const gone = new Set([...fails.keys()].filter((name) => fails.get(name)));
  for await (const { name } of evaluation.scenarios()) {
    gone.delete(name);
    gone.delete(numbered.storedName(name));
  }
  return (scenario) =>
    fails.get(storedName(scenario.name)) ??
    (gone.size > 0 || stopped.some(({ only }) => only?.some((label) => hasLabel(scenario, label)) ?? true));
}

/** Whether each scenario failed or errored. One that did neither has a result only once all its repeats are there. */
async function resultsIn(run: RunSource, numbered: NumberedRows): Promise<Map<string, boolean>> {
  const results = new Map<string, boolean>();
  const goodRepeats = new Map<string, number>();
  for await (const { scenario, status, steps } of run.attempts()) {
    numbered.note({ scenario, steps });
    if (wentWrong({ status })) results.set(scenario, true);
    else goodRepeats.set(scenario, (goodRepeats.get(scenario) ?? 0) + 1);
  }
  for (const [scenario, repeats] of goodRepeats) if (repeats === run.repeat) results.set(scenario, false);
  return results;
}

/** `source` is a file, or the id of one of the project's runs. Gives its whole path. */
export function findBaseline(source: string, folder: string): string {
  const path = [resolve(source), runPath(folder, source)].find((each) => existsSync(each));
  if (path) return path;
  throw usageError(`There is no baseline "${source}". Save one with: ensayo eval --json > baseline.json`);
}

const printedRun = z.object({
  id: z.string(),
  evaluation: z.string(),
  agent: z.string().optional(),
  model: z.string().optional(),
  conditions: z.record(z.string(), z.object({ digest: z.string(), name: z.string().optional() })).optional(),
  summary: z.object({ passRate: z.number() }),
  attempts: z.array(
    z.object({
      scenario: z.string(),
      status: z.enum(ATTEMPT_STATUSES),
      retry: z.object({ status: z.enum(ATTEMPT_STATUSES) }).optional(),
      steps: z
        .array(z.object({ input: z.string() }))
        .optional()
        .catch(undefined),
    }),
  ),
});

function readBaseline(path: string, evaluation: string): EarlierRun {
  const run = extname(path) === '.jsonl' ? openRun(path) : readPrinted(path);
  if (run.evaluation === evaluation) return run;
  throw usageError(
    `The baseline ${shownPath(path)} is a run of "${run.evaluation}", not of "${evaluation}". Give another.`,
  );
}

function readPrinted(path: string): EarlierRun & { evaluation: string } {
  const run = printedRun.safeParse(parseJson(readTextFile(path, Number.POSITIVE_INFINITY))).data;
  if (run) return { ...run, attempts: () => run.attempts };
  throw usageError(`${shownPath(path)} is not a run. A baseline is what "ensayo eval --json" printed.`);
}
