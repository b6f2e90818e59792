import { CallFailure } from '../../../definitions/failures.ts';
import { type Reason, reason } from '../../../definitions/reason.ts';

/** Why there is no file to run. The message is the rest of a sentence that starts with `The local model "NAME" …`. */
export class ModelProblem extends CallFailure {}

/** For a model that is whole, but not of a kind that can be converted. */
export const unsupported = (why: Reason): ModelProblem =>
  new ModelProblem(reason('local.unsupported', { why }));

export const damaged = (why: Reason): ModelProblem => new ModelProblem(reason('local.damaged', { why }));
