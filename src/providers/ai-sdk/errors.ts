/** What an AI SDK model throws, as the failures that every provider has. It loads nothing of the SDK. */

import type { APICallError } from '@ai-sdk/provider';
import { messageOf } from '../../definitions/errors.ts';
import { causeOf, failure } from '../../definitions/failures.ts';
import { isObject, parseJson, toJson } from '../../definitions/json.ts';
import { objectIn } from '../../definitions/json-parts.ts';
import {
  brokeOff,
  errorInReply,
  notAReply,
  notJson,
  notReached,
  refusalError,
  reportedError,
} from '../remote/failures.ts';
import type { Service } from '../remote/services.ts';

const isCallError = (error: unknown): error is APICallError =>
  error instanceof Error && error.name === 'AI_APICallError';

const rootCause = (error: unknown): unknown => (error instanceof Error && error.cause ? error.cause : error);

/** For a response with the status 200 and no reply in it. */
export function bodyError(text: string): Error {
  const body = objectIn(parseJson(text));
  return body.error ? errorInReply(body) : notAReply(text);
}

/** For a request that was rejected. */
export function requestError(error: unknown, service: Service | undefined): Error {
  if (!isCallError(error)) return otherError(error);
  const { statusCode: status, responseHeaders: headers = {}, responseBody: body } = error;
  if (status === undefined) return notReached(rootCause(error));
  if (status < 300) return body ? bodyError(body) : brokeOff(rootCause(error));
  // The SDK makes up a status for an error that is the first event of a stream.
  if (body && headers['content-type']?.includes('event-stream'))
    return reportedError(parseJson(body) ?? body);
  return refusalError({ status, headers, body: body || error.message }, service);
}

function otherError(error: unknown): Error {
  // Node's network errors have a code. The SDK's gateway has errors of its own, with a status.
  if (isObject(error) && typeof error.statusCode === 'number')
    return refusalError({ status: error.statusCode, headers: {}, body: messageOf(error) });
  const isNetwork = isObject(error) && /^E(?!RR_)[A-Z_]+$/.test(String(error.code));
  return isNetwork ? notReached(error) : failure('models.otherError', { cause: causeOf(error) });
}

/** For an error that is a part of a stream. */
export function partError(error: unknown): Error {
  if (!(error instanceof Error)) return reportedError(toJson(error));
  if (error.name === 'AI_JSONParseError') return notJson();
  return reportedError((isCallError(error) && parseJson(error.responseBody ?? '')) || error.message);
}

export const streamError = (error: unknown): Error => brokeOff(rootCause(error));
