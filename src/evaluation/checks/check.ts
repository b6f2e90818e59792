import type { CheckResult, FinishedStep } from '../../definitions/records.ts';
import type { Stage } from '../../simulation/stage.ts';

export interface Check {
  /** The tools that it names. It fails if one of them is not offered. */
  tools: readonly string[];
  /** The arguments of that tool which it looks at. */
  argumentNames?: readonly string[];
  /** A result's reason says what was expected and, on a failure, what happened. */
  judge(step: FinishedStep, stage: Stage): CheckResult | Promise<CheckResult>;
}
