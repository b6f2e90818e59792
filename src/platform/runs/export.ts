/** A run or a trial as a report, written as it is read. */
import type { RunView } from '../../definitions/api/runs.ts';
import { reason } from '../../definitions/reason.ts';
import type { Attempt, Call, RunSource } from '../../definitions/records.ts';
import { FORMATS, type Format } from '../../reports/formats.ts';
import { jsonReport, jsonTrialReport } from '../../reports/json-report.ts';
import type { Actor } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { conflict, forbidden } from '../refusal.ts';
import { attemptsOf } from './attempts.ts';
import { computeResult } from './finish.ts';
import { storedTranscript } from './lists.ts';
import { findRun, getRun, isActive, type StoredRun } from './run.ts';
import { getTrial } from './trial.ts';
import { attemptViewFor, mayReadAnswers, mayReadTranscripts, runView, trialView } from './view.ts';

export type ExportFormat = Format | 'json';

const HIDDEN = '[hidden]';

async function writersOf(actor: Actor, format: ExportFormat): ReturnType<(typeof FORMATS)[Format]> {
  if (format === 'json') return [jsonReport, jsonTrialReport];
  if (mayReadAnswers(actor)) return FORMATS[format]();
  throw forbidden(reason('runs.formatShowsAnswers'), ['format']);
}

/** A report shows an input and a result for every call, so hidden ones get a placeholder. */
function withPlaceholders({ steps, retry, ...rest }: Attempt): Attempt {
  const marked = (call: Call): Call =>
    'hidden' in call
      ? ({ ...call, input: HIDDEN, ...(call.ok ? { output: HIDDEN } : { error: HIDDEN }) } as Call)
      : call;
  return {
    ...rest,
    steps: steps.map((step) => ({ ...step, toolsUsed: step.toolsUsed.map(marked) })),
    retry: retry && withPlaceholders(retry),
  };
}

async function sourceOf(platform: Platform, actor: Actor, run: StoredRun, view: RunView): Promise<RunSource> {
  const { db } = platform;
  const attemptView = await attemptViewFor(platform, actor, run.id);
  const { usage, latencyMs, flaky } = view.figures;
  // A run that has only just been cancelled is not summed up yet.
  const summed = latencyMs && flaky ? { figures: { usage, latencyMs, flaky } } : await computeResult(db, run);
  summed.figures.usage = usage;
  const isTranscriptReader = await mayReadTranscripts(platform, actor, run.id);
  async function* attempts({ transcripts = false } = {}): AsyncGenerator<Attempt> {
    for await (const { position, ...whole } of attemptsOf(db, run.id)) {
      // A viewer's attempts lack most fields, but viewers get only JSON, whose writer needs none.
      const attempt = withPlaceholders(attemptView(whole) as Attempt);
      if (!transcripts) yield attempt;
      else if (!isTranscriptReader) yield { ...attempt, transcriptWithheld: true };
      else yield { ...attempt, transcript: (await storedTranscript(db, run.id, position)) ?? undefined };
    }
    if ((await findRun(db, run.id))?.round !== run.round) throw conflict(reason('runs.changedDuringExport'));
  }
  // Reports go by `cancelled` to tell that a run is incomplete.
  return { ...view, ...summed, ...(run.status === 'failed' && { cancelled: true }), attempts };
}

export async function exportRun(
  platform: Platform,
  actor: Actor,
  id: string,
  format: ExportFormat,
): Promise<AsyncIterable<string>> {
  const run = await getRun(platform.db, actor, id);
  const [write] = await writersOf(actor, format);
  if (isActive(run)) throw conflict(reason('runs.exportActive'));
  return write(await sourceOf(platform, actor, run, await runView(platform, actor, run)));
}

export async function exportTrial(
  platform: Platform,
  actor: Actor,
  id: string,
  format: ExportFormat,
): Promise<AsyncIterable<string>> {
  const trial = await getTrial(platform.db, actor, id);
  const [, write] = await writersOf(actor, format);
  const view = await trialView(platform, actor, trial);
  const { differing } = view;
  if (!trial.verdict || !differing) throw conflict(reason('runs.exportWithoutVerdict'));
  return write({
    ...view,
    ...trial.verdict,
    differing,
    baseline: await sourceOf(platform, actor, trial.baseline, view.baseline),
    candidate: await sourceOf(platform, actor, trial.candidate, view.candidate),
  });
}
