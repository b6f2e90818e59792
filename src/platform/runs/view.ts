/** Runs, trials and attempts as one person may see them. Every route, stream and export goes through this file. */

import type { AttemptView, RunRow, RunView, TrialRow, TrialView } from '../../definitions/api/runs.ts';
import { dataOrText, type ReasonOrText, withData } from '../../definitions/reason.ts';
import type { Attempt } from '../../definitions/records.ts';
import { summaryIn } from '../../evaluation/totals.ts';
import { type Actor, may } from '../access/roles.ts';
import { HIDDEN_ERROR } from '../live/call-view.ts';
import { errorOf } from '../live/error-fields.ts';
import type { Platform } from '../platform.ts';
import { openFieldsOf, withHiddenCalls } from './hidden-calls.ts';
import { hiddenFrom } from './hidden-tools.ts';
import { planWithout } from './plans.ts';
import { detailsOf, type RunWithTotals } from './run.ts';
import { readSetup } from './setup.ts';
import { readConclusion, type StoredTrial } from './trial.ts';

export const mayReadAnswers = (actor: Actor): boolean => may(actor, 'build');

export function runRow({ id, status, totals, ...run }: RunWithTotals): RunRow {
  // A digest would let someone test guesses at a simulated version that they may not read.
  const { conditions: _conditions, baselineId: _baselineId, ...header } = run.header;
  return {
    id,
    status,
    ...header,
    ...(run.finishedAt !== null && { finishedAt: run.finishedAt }),
    summary: summaryIn(totals),
    figures: { usage: totals.usage },
    ...(run.budget !== null && { budget: run.budget }),
    ...(run.trialId !== null && { trial: run.trialId }),
    ...(run.isPartial && { partial: true }),
    ...(totals.scripted && { scripted: true }),
    ...(status === 'cancelled' && { cancelled: true }),
    ...(run.isOverBudget && { overBudget: true }),
  };
}

export async function runView(platform: Platform, actor: Actor, run: RunWithTotals): Promise<RunView> {
  const { plan: whole, sharedTools, result } = await detailsOf(platform.db, run.id);
  const workspace = await platform.workspaces.current(actor.organisationId);
  const hidden = hiddenFrom(actor, sharedTools, workspace);
  const plan = hidden.length > 0 ? await planWithout(platform, workspace, run, hidden) : whole;
  const error = result?.error && errorFor(actor, hidden.length > 0, errorOf(result));
  return {
    ...runRow(run),
    ...(result && { figures: { ...result.figures, usage: run.totals.usage }, changes: result.changes }),
    ...(error && withData('error', error)),
    plan,
    warnings: plan.warnings,
    warningsData: plan.warningsData,
  };
}

/** The error of a run or a trial may be about any of its tools. */
function errorFor(actor: Actor, hasHiddenTools: boolean, error: ReasonOrText): ReasonOrText | undefined {
  if (!mayReadAnswers(actor)) return undefined;
  return hasHiddenTools ? HIDDEN_ERROR : error;
}

export function trialRow({ id, status, terms, verdict, baseline, candidate }: StoredTrial): TrialRow {
  const { evaluation, startedAt, startedBy } = baseline.header;
  return {
    id,
    status,
    evaluation,
    startedAt,
    startedBy,
    finishedAt: candidate.finishedAt ?? undefined,
    ...terms,
    ...verdict,
    baseline: runRow(baseline),
    candidate: runRow(candidate),
  };
}

export async function trialView(platform: Platform, actor: Actor, trial: StoredTrial): Promise<TrialView> {
  const conclusion = await readConclusion(platform.db, trial);
  // A trial's two runs have the same tools.
  const hasHidden = await hasHiddenTools(platform, actor, trial.baseline.id);
  const firstError =
    conclusion?.firstError &&
    errorFor(actor, hasHidden, dataOrText(conclusion.firstErrorData, conclusion.firstError));
  return {
    ...trialRow(trial),
    differing: conclusion?.differing,
    ...(firstError && withData('firstError', firstError)),
    baseline: await runView(platform, actor, trial.baseline),
    candidate: await runView(platform, actor, trial.candidate),
  };
}

async function hasHiddenTools({ db, workspaces }: Platform, actor: Actor, runId: string): Promise<boolean> {
  const workspace = await workspaces.current(actor.organisationId);
  return hiddenFrom(actor, (await detailsOf(db, runId)).sharedTools, workspace).length > 0;
}

/**
 * A prompt holds the descriptions and outputs of any tool that an agent has, at any depth, and of those that answer
 * for them. So a transcript is for those who may read every tool and connector that its run started with.
 */
export async function mayReadTranscripts(platform: Platform, actor: Actor, runId: string): Promise<boolean> {
  return mayReadAnswers(actor) && !(await hasHiddenTools(platform, actor, runId));
}

export type ShowAttempt = (attempt: Attempt) => AttemptView;

/** How `actor` sees the attempts of one run. */
export async function attemptViewFor(platform: Platform, actor: Actor, runId: string): Promise<ShowAttempt> {
  if (!mayReadAnswers(actor)) return withoutAnswers;
  if (await mayReadTranscripts(platform, actor, runId)) return (attempt) => attempt;
  const workspace = await platform.workspaces.current(actor.organisationId);
  const setup = await readSetup(platform, runId);
  return setup ? withHiddenCalls(setup, workspace, actor) : withoutAnswers;
}

/** An attempt for a viewer. It lists what is shown, so a new field stays hidden until it is listed. */
function withoutAnswers(attempt: Attempt): AttemptView {
  const { simulatedUser, retry } = attempt;
  const steps = attempt.steps.map((step) => ({
    input: simulatedUser === undefined ? step.input : undefined,
    status: step.status,
    usage: step.usage,
    toolsUsed: step.toolsUsed.map(({ id, parentId, tool, ok, simulated, notMade }) => {
      return { id, parentId, tool, ok, simulated, notMade };
    }),
    checks: step.checks.map(({ passed, labelledBy }) => ({ passed, labelledBy })),
  }));
  return { ...openFieldsOf(attempt), steps, retry: retry && withoutAnswers(retry) };
}
