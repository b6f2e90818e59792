/** Why a model cannot be converted. Each message is the rest of a sentence that starts with `The local model "NAME" …`. */
import { type CallFailure, failure } from '../../../definitions/failures.ts';
import { type ReasonCode, reason } from '../../../definitions/reason.ts';

/** For a model that is whole, but not of a kind that can be converted. */
export const unsupported = <Code extends ReasonCode>(...why: Parameters<typeof reason<Code>>): CallFailure =>
  failure('local.unsupported', { why: reason<Code>(...why) });

export const damaged = <Code extends ReasonCode>(...why: Parameters<typeof reason<Code>>): CallFailure =>
  failure('local.damaged', { why: reason<Code>(...why) });
