/** Turns a live conversation into a scenario that rehearses it. */

import type { Secrets } from '../agent/secrets.ts';
import { EnsayoError } from '../definitions/errors.ts';
import { scenario as scenarioSchema } from '../definitions/evaluation.ts';
import { type JsonObject, toJson, writeJson } from '../definitions/json.ts';
import { parse } from '../definitions/parse.ts';
import { callsOfSteps, type PastStep } from '../definitions/past-calls.ts';
import { type ReasonCode, type ReasonOrText, reason, withWarnings } from '../definitions/reason.ts';
import type { Call } from '../definitions/records.ts';
import { quote } from '../definitions/text.ts';
import { inputPattern, record } from './recording.ts';

export interface SavedScenario {
  scenario: JsonObject;
  warnings: string[];
  warningsData: ReasonOrText[];
}

const REFUSALS: string[] = ['agent.callRefused', 'agent.callRefusedBecause'] satisfies ReasonCode[];

/** Nobody can refuse a call in a rehearsal, so there a rule gives the refusal, as it would any other error. */
const withRefusalAsResult = (call: Call): Call =>
  !call.ok && REFUSALS.includes(call.errorData?.code ?? '') ? { ...call, notMade: undefined } : call;

/** Each call becomes a check and its result a rule. The answers are not checked: their wording varies. */
export function scenarioFrom(name: string, steps: readonly PastStep[], secrets: Secrets): SavedScenario {
  const answered = steps.filter(({ status = 'answered' }) => status === 'answered');
  if (answered.length === 0) throw new EnsayoError('usage', reason('simulation.nothingToSave'));
  const calls = callsOfSteps(answered).map(withRefusalAsResult);
  const { simulations, warningsData: warnings } = record([calls], secrets);
  if (calls.every(({ notMade }) => notMade)) warnings.push(reason('simulation.noChecksYet'));
  for (const { input } of steps.filter((step) => !answered.includes(step)))
    warnings.push(reason('simulation.stepLeftOut', { input: quote(secrets.hideIn(input), 60) }));
  const scenario = toJson({
    name: name.trim(),
    steps: answered.map(({ input, toolsUsed }) => ({
      say: secrets.hideIn(input),
      expect: checksOn(toolsUsed, secrets),
    })),
    simulations: Object.keys(simulations).length > 0 ? simulations : undefined,
  }) as JsonObject;
  parse(scenarioSchema, scenario);
  return { scenario, ...withWarnings(warnings) };
}

function checksOn(calls: readonly Call[], secrets: Secrets): JsonObject[] {
  const checks = calls
    .map(withRefusalAsResult)
    .filter(({ notMade }) => !notMade)
    .map(({ tool, input }) => ({ called: tool, with: inputPattern(input, secrets) }));
  return [...new Map(checks.map((check) => [writeJson(check), check])).values()];
}
