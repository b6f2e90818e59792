import type { Secrets } from '../agent/secrets.ts';
import type { StepRecord } from '../definitions/records.ts';

/** A tool's output is cleared as it arrives. What a model writes may echo a secret too, such as its own key. */
export const withoutSecrets = (step: StepRecord, secrets: Secrets): StepRecord => ({
  ...step,
  input: secrets.hideIn(step.input),
  output: secrets.hideIn(step.output),
  raw: secrets.hideIn(step.raw),
  toolsUsed: step.toolsUsed.map((call) => ({ ...call, input: secrets.hideInJson(call.input) })),
  checks: step.checks.map((check) => ({ ...check, reason: secrets.hideIn(check.reason) })),
});
