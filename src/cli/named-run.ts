/** Finds the past run that a person names. It needs the project's folder, and opens nothing else of the project. */
import { existsSync, statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import * as z from 'zod';
import { EnsayoError } from '../definitions/errors.ts';
import { parseJson } from '../definitions/json.ts';
import { nameList } from '../definitions/names.ts';
import { english } from '../definitions/reason.ts';
import { figuresSchema, summarySchema } from '../definitions/records/run.ts';
import { usageSchema } from '../definitions/records/values.ts';
import { ATTEMPT_STATUSES, type Run, type RunSource } from '../definitions/records.ts';
import { quote } from '../definitions/text.ts';
import { withoutTranscript } from '../definitions/transcript.ts';
import { withRange } from '../evaluation/statistics.ts';
import { readTextFile, shownPath } from '../project/files/text-file.ts';
import { headerOf, openRun, type SavedRun, savedRuns } from '../reports/runs/saved-runs.ts';
import { type CommonOptions, usageError } from './command.ts';
import type { Terminal } from './terminal.ts';

export interface NamedRun {
  run: RunSource;
  /** It is known to have only some of its evaluation's scenarios. */
  partial: boolean;
}

export function projectFolder({ project = '.' }: CommonOptions): string {
  const path = resolve(project);
  if (!existsSync(path))
    throw new EnsayoError('no_project', `There is no ${shownPath(path)}. Name a project's file or folder.`);
  return statSync(path).isDirectory() ? path : dirname(path);
}

/** `name` is `last`, a file, an id, or the start or the end of only one id. */
export function openNamed(name: string, options: CommonOptions, terminal: Terminal): NamedRun {
  if (name !== 'last' && existsSync(name) && statSync(name).isFile()) return openFile(resolve(name));
  const matches: SavedRun[] = [];
  for (const saved of savedRuns(projectFolder(options), terminal.warn)) {
    const { id } = saved.header;
    if (name === 'last' || name === id) return openFile(saved.path);
    if (name !== '' && (id.startsWith(name) || id.endsWith(name))) matches.push(saved);
  }
  const [match, another] = matches;
  if (!match) throw usageError(`There is no run or file ${quote(name)}. "ensayo runs" lists the runs.`);
  if (!another) return openFile(match.path);
  const ids = english(nameList(matches.map(({ header }) => header.id)));
  throw usageError(`${quote(name)} fits several runs. Give more of one: ${ids}.`);
}

function openFile(path: string): NamedRun {
  if (extname(path) !== '.jsonl') return { run: readPrinted(path), partial: false };
  return { run: openRun(path), partial: !!headerOf(path)?.partial };
}

const names = z.array(z.string());
const step = z.object({
  input: z.string(),
  output: z.string(),
  usage: usageSchema,
  toolsUsed: z.array(z.object({ tool: z.string(), ok: z.boolean(), simulated: z.boolean() })),
  checks: z.array(z.object({ passed: z.boolean(), reason: z.string() })),
});
const transcript = z.object({
  setups: z.array(z.object({ model: z.string() })),
  exchanges: z.array(z.object({ asker: z.object(), setup: z.int(), messages: z.array(z.object()) })),
});
/** Only what the reports need, so that a run which an earlier release printed can be shown too. */
const printedRun = z.object({
  id: z.string(),
  evaluation: z.string(),
  startedAt: z.string(),
  planned: z.number(),
  warnings: names,
  plan: z.object({ tools: z.array(z.object()), overrides: z.array(z.object()), warnings: names }),
  summary: summarySchema,
  figures: figuresSchema,
  attempts: z.array(
    z.object({
      scenario: z.string(),
      status: z.enum(ATTEMPT_STATUSES),
      steps: z.array(step),
      usage: usageSchema,
      transcript: transcript.optional(),
    }),
  ),
});

function readPrinted(path: string): RunSource {
  const value: unknown = parseJson(readTextFile(path, Number.POSITIVE_INFINITY));
  if (!printedRun.safeParse(value).success) {
    const wanted = 'Give what "ensayo eval --json" printed, or a file from .ensayo/runs.';
    throw usageError(`${shownPath(path)} is not a run. ${wanted}`);
  }
  const run = value as Run;
  return {
    ...run,
    summary: withRange(run.summary),
    attempts: (wanted) => (wanted?.transcripts ? run.attempts : run.attempts.map(withoutTranscript)),
  };
}
