/** One go at one scenario. */
import { type AgentResponse, runStep } from '../agent/step.ts';
import type { Executor } from '../agent/tool.ts';
import { ModelError, messageOf } from '../definitions/errors.ts';
import type { Attempt, CheckResult, FinishedStep, StepRecord } from '../definitions/records.ts';
import type { Rehearsal } from '../simulation/rehearsal.ts';
import type { Stage } from '../simulation/stage.ts';
import type { Check } from './checks/check.ts';
import type { Scenario } from './scenario.ts';

type Played = Pick<Attempt, 'steps' | 'error' | 'scripted' | 'warnings'>;

/** A model that is down, or a tool that fails, is part of the attempt and no reason to reject. */
export async function runAttempt(
  base: Rehearsal,
  scenario: Scenario,
  repeat: number,
  signal: AbortSignal | undefined,
): Promise<Attempt> {
  const startedAt = performance.now();
  const rehearsal = base.overriddenBy(scenario.overrides);
  const { steps, error, scripted, warnings } = await rehearsal.attempt((agent, stage) =>
    play(scenario, { agent, stage, rehearsal, signal }),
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
  signal: AbortSignal | undefined;
}

/** Goes on after a failed check, and stops after a step that leaves the user with no answer to reply to. */
async function play(scenario: Scenario, { agent, stage, rehearsal, signal }: Setting): Promise<Played> {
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
    const results = await judgeAll(checks, { input, output, toolsUsed }, rehearsal, stage);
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

async function judgeAll(
  checks: Check[],
  step: FinishedStep,
  rehearsal: Rehearsal,
  stage: Stage,
): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const check of checks) {
    const reason = check.tools.map((tool) => rehearsal.whyNotOffered(tool)).find(Boolean);
    results.push(reason ? { passed: false, reason } : await check.judge(step, stage));
  }
  return results;
}
