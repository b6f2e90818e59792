import type { CheckResult, FinishedStep } from '../../definitions/records.ts';

export interface Check {
  /** The tools that it names. It fails if one of them is not offered. */
  tools: readonly string[];
  /** The arguments of that tool which it looks at. */
  argumentNames?: readonly string[];
  /** A result's reason says what was expected and, on a failure, what happened. */
  judge(step: FinishedStep): CheckResult | Promise<CheckResult>;
}
