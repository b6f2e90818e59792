/** The ways in which a request to a model fails. Each message is the rest of a sentence that starts with "The model …". */

import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { AddressRefusal } from '../../definitions/address-guard.ts';
import { messageOf, reasonOf } from '../../definitions/errors.ts';
import { CallFailure, causeOf, failure, theirWords } from '../../definitions/failures.ts';
import {
  asText,
  isObject,
  type Json,
  type JsonObject,
  parseJson,
  writeJson,
} from '../../definitions/json.ts';
import { objectIn, textIn } from '../../definitions/json-parts.ts';
import { limits } from '../../definitions/limits.ts';
import { type Reason, type ReasonOrText, reason, sentences, textsIn } from '../../definitions/reason.ts';
import { readText, SilenceError } from '../../network/request.ts';
import { isTransientStatus, RateLimitError, requestedWaitMs, TransientError } from '../../network/retry.ts';
import type { Service } from './services.ts';

export interface ErrorResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

/** A refusal that the same request would get again. */
export class RefusedError extends CallFailure {
  /** All that the server sent. A gateway may keep the real cause outside its own message. */
  readonly body: string;

  constructor(message: ReasonOrText, body: string) {
    super(message);
    this.body = body;
  }
}

/** What the server said, for patterns that recognise its refusals. */
export const saidIn = (error: unknown): string =>
  error instanceof RefusedError ? error.body : textsIn(reasonOf(error)).join('\n');

const REFUSAL_BYTES = 64 * 1024;
const FINAL_TYPE = /invalid_request|quota|authentication|permission|billing|not_found|too_large/;

/** The message in a provider's error body, or else all of it. */
function errorText(body: Json | undefined): string {
  const { error = body, message } = objectIn(Array.isArray(body) ? body[0] : body);
  return textIn(objectIn(error).message) || textIn(message) || asText(error ?? '');
}

const itSaid = (said: string): Reason => reason('models.itSaid', { said: theirWords(said) });

export async function readRefusal(response: IncomingMessage): Promise<ErrorResponse> {
  const { statusCode: status = 0, headers } = response;
  return { status, headers, body: await readText(response, REFUSAL_BYTES).catch(messageOf) };
}

export function refusalError({ status, headers, body }: ErrorResponse, service?: Service): Error {
  const advice = service?.advise?.(body) ?? adviceOn(status, body, service);
  const said = errorText(parseJson(body) ?? body);
  const message = sentences(reason('models.answeredStatus', { status }), advice, itSaid(said));
  if (advice || !isTransientStatus(status)) return new RefusedError(message, body);
  const waitMs = requestedWaitMs(headers, body);
  return status === 429 ? new RateLimitError(message, waitMs) : new TransientError(message, waitMs);
}

/** For a refusal that trying again cannot mend. */
function adviceOn(status: number, body: string, service: Service | undefined): ReasonOrText | undefined {
  const keyVariable = service?.keyVariables[0];
  // Gemini answers a wrong key with 400, and so does Anthropic an empty account.
  if (status === 401 || status === 403 || body.includes('API_KEY_INVALID'))
    return keyVariable
      ? reason('models.checkKeyOrVariable', { variable: keyVariable })
      : reason('models.checkKey');
  if ([404, 405].includes(status) && service?.notFound)
    return sentences(reason('models.checkModelAndUrl'), service.notFound);
  if (status === 404 || (status >= 300 && status < 400)) return reason('models.checkModelAndUrl');
  if (status === 402 || /insufficient_quota|credit balance is too low/.test(body))
    return reason('models.noQuota');
  return undefined;
}

/** For an error that came after the status 200. */
export function errorInReply(chunk: JsonObject, service?: Service): Error {
  const said = errorText(chunk);
  const advice = service?.advise?.(said);
  const message = sentences(reason('models.sentError'), advice, itSaid(said));
  const { code, type } = objectIn(chunk.error);
  const isFinal = typeof code === 'number' ? !isTransientStatus(code) : FINAL_TYPE.test(`${type} ${code}`);
  if (advice || isFinal) return new RefusedError(message, writeJson(chunk));
  const waitMs = requestedWaitMs({}, writeJson(chunk));
  const isRateLimit = code === 429 || `${type} ${code}`.includes('rate_limit');
  return isRateLimit ? new RateLimitError(message, waitMs) : new TransientError(message, waitMs);
}

/** For a part of a reply that holds an error, or is one. */
export const reportedError = (part: Json): Error =>
  errorInReply(isObject(part) && part.error ? part : { error: part });

const RAISE_TIMEOUT = reason('models.raiseTimeout');

export function notReached(cause: unknown): Error {
  if (cause instanceof AddressRefusal) return failure('models.notAsked', { cause: cause.reason });
  const advice = cause instanceof SilenceError ? RAISE_TIMEOUT : reason('models.checkUrl');
  return new TransientError(reason('models.notReached', { cause: causeOf(cause), advice }));
}

export function brokeOff(cause: unknown = failure('models.noEnd')): Error {
  const advice = cause instanceof SilenceError && RAISE_TIMEOUT;
  return new TransientError(sentences(reason('models.brokeOff', { cause: causeOf(cause) }), advice));
}

export const notAReply = (sent: ReasonOrText): Error => failure('models.wrongFormat', { sent });

export const notJson = (): Error => new TransientError(reason('models.notJson'));

/** For a reply that a content filter removed entirely. Asking for a shorter one would not help. */
export const filtered = (finishReason: string): Error => failure('models.filtered', { finishReason });

export const callsTooLong = (): Error => failure('models.callsTooLong', { limit: limits.replyChars });
