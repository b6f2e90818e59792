/** Turns a live conversation into a scenario that rehearses it. */
import type { Secrets } from '../agent/secrets.ts';
import { EnsayoError } from '../definitions/errors.ts';
import { scenario as scenarioSchema } from '../definitions/evaluation.ts';
import { type JsonObject, toJson, writeJson } from '../definitions/json.ts';
import { parse } from '../definitions/parse.ts';
import { callsOfSteps, type PastStep } from '../definitions/past-calls.ts';
import { REFUSED } from '../definitions/pending.ts';
import type { Call } from '../definitions/records.ts';
import { quote } from '../definitions/text.ts';
import { inputPattern, record } from './recording.ts';

export interface SavedScenario {
  scenario: JsonObject;
  warnings: string[];
}

/** Nobody can refuse a call in a rehearsal, so there a rule gives the refusal, as it would any other error. */
const withRefusalAsResult = (call: Call): Call =>
  call.notMade && call.error?.startsWith(REFUSED) ? { ...call, notMade: undefined } : call;

/** Each call becomes a check and its result a rule. The answers are not checked: their wording varies. */
export function scenarioFrom(name: string, steps: readonly PastStep[], secrets: Secrets): SavedScenario {
  const answered = steps.filter(({ status = 'answered' }) => status === 'answered');
  if (answered.length === 0) throw new EnsayoError('usage', 'There is no answered step to save.');
  const calls = callsOfSteps(answered).map(withRefusalAsResult);
  const { simulations, warnings } = record([calls], secrets);
  if (calls.every(({ notMade }) => notMade))
    warnings.push('The scenario has no checks yet. Add some, or it counts in no pass rate.');
  for (const { input } of steps.filter((step) => !answered.includes(step)))
    warnings.push(`The step ${quote(secrets.hideIn(input), 60)} had no answer, and is left out.`);
  const scenario = toJson({
    name: name.trim(),
    steps: answered.map(({ input, toolsUsed }) => ({
      say: secrets.hideIn(input),
      expect: checksOn(toolsUsed, secrets),
    })),
    simulations: Object.keys(simulations).length > 0 ? simulations : undefined,
  }) as JsonObject;
  parse(scenarioSchema, scenario);
  return { scenario, warnings };
}

function checksOn(calls: readonly Call[], secrets: Secrets): JsonObject[] {
  const checks = calls
    .map(withRefusalAsResult)
    .filter(({ notMade }) => !notMade)
    .map(({ tool, input }) => ({ called: tool, with: inputPattern(input, secrets) }));
  return [...new Map(checks.map((check) => [writeJson(check), check])).values()];
}
