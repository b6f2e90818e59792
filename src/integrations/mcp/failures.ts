/** Turns whatever went wrong between Ensayo and an MCP server into an error that names the cause. */

import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import type { Secrets } from '../../agent/secrets.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import { asSentence, CallFailure, causeOf, theirWords } from '../../definitions/failures.ts';
import { mapText, type Reason, type ReasonOrText, reason, sentences } from '../../definitions/reason.ts';
import { clip, printable } from '../../definitions/text.ts';
import type { Link } from './link.ts';

const LONGEST_DETAIL = 1000;

/** Its reason is the rest of a sentence that starts with the server's name. */
export class ServerFault extends CallFailure {}

/** The server no longer knows the session, so it did nothing with the request. */
export class SessionExpired extends EnsayoError {}

/** The request left, and no answer to it came. */
export class Unanswered extends EnsayoError {}

/** The error that the SDK has wrapped, if it is one of Ensayo's that needs no further explanation. */
export function ownErrorIn(error: unknown): EnsayoError | undefined {
  if (error instanceof EnsayoError && !(error instanceof CallFailure)) return error;
  return error instanceof Error ? ownErrorIn(error.cause) : undefined;
}

export const isRefusal = (error: unknown): boolean =>
  error instanceof SdkHttpError && (error.status === 401 || error.status === 403);

export function explain(error: unknown, link: Link, secrets: Secrets): EnsayoError {
  const own = ownErrorIn(error);
  if (own) return own;

  const cleaned = (text: string): string => printable(clip(secrets.hideIn(text).trim(), LONGEST_DETAIL));
  const about = (fault: ReasonOrText): ReasonOrText => {
    const log = link.recentLog?.();
    return sentences(link.subject, fault, log && reason('mcp.lastLogged', { log }));
  };

  if (error instanceof ServerFault) return new EnsayoError('unreachable', about(error.reason));
  if (error instanceof SdkHttpError) {
    const { status, statusText = '', data } = error;
    const said = theirWords(cleaned(status < 400 ? error.message : String(data.text ?? '')));
    const answered = reason('mcp.answeredHttp', { status, statusText });
    const message = about(sentences(answered, adviceOn(error, link), asSentence(said)));
    if (link.sessionId && (status === 404 || status === 400))
      return new SessionExpired('unreachable', message);
    return new (status >= 500 ? Unanswered : EnsayoError)('unreachable', message);
  }
  if (error instanceof ProtocolError) {
    if (error.data instanceof ServerFault) return new Unanswered('unreachable', about(error.data.reason));
    const answered = reason('mcp.answeredError', {
      code: error.code,
      said: theirWords(cleaned(error.message)),
    });
    return new EnsayoError('refused', sentences(link.subject, answered));
  }
  const isClosed = error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed;
  const fault = isClosed
    ? reason('mcp.disconnected')
    : reason('mcp.noUsableAnswer', { cause: asSentence(mapText(causeOf(error), cleaned)) });
  return new Unanswered('unreachable', about(link.fault ?? fault));
}

function adviceOn(error: SdkHttpError, link: Link): Reason | undefined {
  if (isRefusal(error)) return reason('mcp.checkAuth');
  const isWrongPlace = !link.sessionId && (error.status === 404 || error.status === 405);
  return isWrongPlace ? reason('mcp.checkUrl') : undefined;
}
