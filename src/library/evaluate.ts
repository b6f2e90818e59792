import * as z from 'zod';
import { under, within } from '../definitions/errors.ts';
import {
  rehearsalSettings,
  runSettings,
  type ScenarioSettings,
  scenario,
} from '../definitions/evaluation.ts';
import { isObject } from '../definitions/json.ts';
import { code, isFunction, parse, settings } from '../definitions/parse.ts';
import type { Attempt, Plan, Run } from '../definitions/records.ts';
import { name } from '../definitions/values.ts';
import { type Prepared, prepare, strictRefusal } from '../evaluation/prepare.ts';
import { asRun, newRunId, runEvaluation } from '../evaluation/runner.ts';
import type { Evaluation } from '../evaluation/scenario.ts';
import { buildScenario } from '../project/build-scenario.ts';
import { buildOverrides } from '../project/build-simulation.ts';
import { codeOrigin } from '../project/origin.ts';
import { type Agent, EXECUTOR, isAgent } from './handles.ts';
import { functionAgent, type OutsideAgentSettings } from './outside-agent.ts';
import { resolveTools, type ToolChoice, toolList } from './tool-list.ts';

const definition = settings({
  name: name.default('evaluation'),
  agent: code<unknown>(isObject, 'Give an agent made by createAgent, or an outside one: { tools, respond }.'),
  scenarios: z.union([name, z.array(scenario).min(1)]),
  tools: toolList.default([]),
  ...rehearsalSettings,
  ...runSettings,
  signal: code<AbortSignal>((value) => value instanceof AbortSignal, 'Give an AbortSignal.').optional(),
  onAttempt: code<(attempt: Attempt) => unknown>(isFunction, 'Give a function.').optional(),
});

type Definition = z.output<typeof definition>;

export type EvaluationSettings = Omit<z.input<typeof definition>, 'agent' | 'scenarios' | 'tools'> & {
  /** One of Ensayo's, or a function that is handed the rehearsal's tools. */
  agent: Agent | OutsideAgentSettings;
  /** A list, or the path of a YAML or JSON Lines file. */
  scenarios: readonly ScenarioSettings[] | string;
  /** Tools that the agent does not have, but that simulated versions name. */
  tools?: readonly ToolChoice[];
};

/** Rehearses the agent on each scenario. A tool that has a simulated version is never really called. */
export async function evaluate(evaluationSettings: EvaluationSettings): Promise<Run> {
  const given = parse(definition, evaluationSettings);
  const { repeat, concurrency, signal, onAttempt } = given;
  const prepared = await prepareFrom(given);
  const refusal = given.strict && strictRefusal(prepared);
  if (refusal) throw refusal;

  const id = newRunId();
  const inOrder: Attempt[] = [];
  const sink = async (attempt: Attempt, position: number): Promise<void> => {
    inOrder[position] = attempt;
    await onAttempt?.(attempt);
  };
  const end = await runEvaluation(prepared, { repeat, concurrency, signal, sink });
  return asRun(id, prepared, end, inOrder);
}

/** What would answer each tool if `evaluate` were given these settings. Nothing runs. */
export async function planEvaluation(evaluationSettings: EvaluationSettings): Promise<Plan> {
  return (await prepareFrom(parse(definition, evaluationSettings))).plan;
}

async function prepareFrom(given: Definition): Promise<Prepared> {
  const { agent } = given;
  return prepare({
    name: given.name,
    agent: isAgent(agent) ? agent[EXECUTOR] : within(['agent'], () => functionAgent(agent)),
    otherTools: resolveTools(given.tools),
    overrides: buildOverrides(given.simulations, codeOrigin()),
    leaveOut: given.leaveOut,
    strict: given.strict,
    scenarios: await scenariosOf(given.scenarios),
  });
}

async function scenariosOf(scenarios: Definition['scenarios']): Promise<Evaluation['scenarios']> {
  const origin = codeOrigin();
  if (typeof scenarios === 'string') {
    const { scenarioFile } = await import('../project/files/scenario-file.ts');
    return scenarioFile(scenarios, origin);
  }
  const built = scenarios.map((each, index) =>
    buildScenario(each, origin, (error) => under(['scenarios', index], error)),
  );
  return () => built;
}
