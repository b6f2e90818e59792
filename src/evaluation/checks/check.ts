import type { Model } from '../../agent/model.ts';
import type { ModelTap } from '../../agent/tap.ts';
import type { CheckResult, FinishedStep, Rejection } from '../../definitions/records.ts';
import type { Stage } from '../../simulation/stage.ts';

export interface JudgeSetting {
  judgeModel: Model | undefined;
  /** What was said before this step, as `User: …` and `Assistant: …`. */
  earlier: readonly string[];
  /** What was rejected where the calls were made. */
  rejected: readonly Rejection[];
  signal: AbortSignal | undefined;
  tap: ModelTap;
}

export interface Check {
  /** The tools that it names. It fails if one of them is not offered. */
  tools: readonly string[];
  /** The arguments of that tool which it looks at. */
  argumentNames?: readonly string[];
  /** It cannot do without the evaluation's judge model. */
  needsJudge?: boolean;
  /** It looks for something inside the answer. Of a whole conversation, it is shown all the answers. */
  searchesText?: boolean;
  /** A result's reason says what was expected and, on a failure, what happened. */
  judge(step: FinishedStep, stage: Stage, setting: JudgeSetting): CheckResult | Promise<CheckResult>;
}
