/** One go at one scenario. */

import type { Model } from '../agent/model.ts';
import { type AgentResponse, runStep } from '../agent/step.ts';
import type { Executor } from '../agent/tool.ts';
import { ModelError, messageOf } from '../definitions/errors.ts';
import type { Attempt, CheckResult, FinishedStep, StepRecord } from '../definitions/records.ts';
import type { Rehearsal } from '../simulation/rehearsal.ts';
import type { Stage } from '../simulation/stage.ts';
import type { Check } from './checks/check.ts';
import type { Prepared } from './prepare.ts';
import type { Scenario } from './scenario.ts';

type Played = Pick<Attempt, 'steps' | 'error' | 'scripted' | 'warnings'>;

const SPEAKERS: Record<string, string> = { user: 'User', assistant: 'Assistant' };

/** A model that is down, or a tool that fails, is part of the attempt and no reason to reject. */
export async function runAttempt(
  { rehearsal: base, judgeModel }: Prepared,
  scenario: Scenario,
  repeat: number,
  signal: AbortSignal | undefined,
): Promise<Attempt> {
  const startedAt = performance.now();
  const rehearsal = base.overriddenBy(scenario.overrides);
  const { steps, error, scripted, warnings } = await rehearsal.attempt((agent, stage) =>
    play(scenario, { agent, stage, rehearsal, judgeModel, signal }),
  );
  const allHold = steps.every(({ checks }) => checks.every(({ passed }) => passed));
  return {
    scenario: scenario.name,
    repeat,
    status: error !== undefined ? 'errored' : allHold ? 'passed' : 'failed',
    ...(error !== undefined && { error }),
    ...(warnings && { warnings }),
    ...(scenario.tags && { tags: scenario.tags }),
    steps,
    durationMs: Math.round(performance.now() - startedAt),
    ...(scripted && { scripted }),
  };
}

interface Setting {
  agent: Executor;
  stage: Stage;
  rehearsal: Rehearsal;
  judgeModel: Model | undefined;
  signal: AbortSignal | undefined;
}

/** Goes on after a failed check, and stops after a step that leaves the user with no answer to reply to. */
async function play(scenario: Scenario, setting: Setting): Promise<Played> {
  const { agent, stage, signal } = setting;
  const earlier = scenario.history.flatMap(({ role, content }) =>
    role in SPEAKERS ? `${SPEAKERS[role]}: ${content}` : [],
  );
  const played: Played = { steps: [] };
  let { history } = scenario;
  for (const { say: input, checks } of scenario.steps) {
    let response: AgentResponse;
    try {
      response = await runStep(agent, input, history, { signal, now: scenario.now });
    } catch (error) {
      return { ...played, steps: [...played.steps, erroredStep(input, error)], error: messageOf(error) };
    }
    const { status, output, raw, toolsUsed, usage } = response;
    const { results, error } = await judgeAll(checks, { input, output, toolsUsed }, earlier, setting);
    played.error = error;
    earlier.push(`${SPEAKERS.user}: ${input}`, `${SPEAKERS.assistant}: ${output}`);
    if (status !== 'answered')
      results.push({ passed: false, reason: `Expected an answer. ${response.error}` });
    if (status !== 'aborted') await stage.sandboxes.settled();
    for (const { outcome, message } of stage.breakdowns.splice(0)) {
      results.push({ passed: false, reason: message });
      if (outcome === 'errored') played.error ??= message;
    }
    played.steps.push({ input, output, status, raw, toolsUsed, usage, checks: results });
    played.scripted ||= response.scripted;
    if (stage.warnings.size > 0) played.warnings = [...stage.warnings];
    if (status !== 'answered' || played.error !== undefined) break;
    history = response.history;
  }
  return played;
}

function erroredStep(input: string, error: unknown): StepRecord {
  const nothing = { toolsUsed: [], usage: { inputTokens: 0, outputTokens: 0 } };
  const progress = (error instanceof ModelError && error.progress) || nothing;
  return { input, output: '', status: 'errored', raw: '', ...progress, checks: [] };
}

/** A check that throws could not be carried out, and `error` says why. */
async function judgeAll(
  checks: Check[],
  step: FinishedStep,
  earlier: readonly string[],
  { rehearsal, stage, judgeModel, signal }: Setting,
): Promise<{ results: CheckResult[]; error?: string }> {
  const results: CheckResult[] = [];
  for (const check of checks) {
    const reason = check.tools.map((tool) => rehearsal.whyNotOffered(tool)).find(Boolean);
    try {
      results.push(
        reason ? { passed: false, reason } : await check.judge(step, stage, { judgeModel, earlier, signal }),
      );
    } catch (error) {
      return { results, error: messageOf(error) };
    }
  }
  return { results };
}
