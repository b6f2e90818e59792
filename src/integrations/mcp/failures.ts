/** Turns whatever went wrong between Ensayo and an MCP server into an error that names the cause. */
import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import type { Secrets } from '../../agent/secrets.ts';
import { EnsayoError, messageOf } from '../../definitions/errors.ts';
import { clip, printable } from '../../definitions/text.ts';
import { NetworkError } from './http-fetch.ts';
import { NO_ANSWER } from './http-link.ts';
import type { Link } from './link.ts';

const LONGEST_DETAIL = 1000;

/** Its message is the rest of a sentence about the server. */
export class Misbehaviour extends Error {}

/** The server no longer knows the session, so it did nothing with the request. */
export class SessionExpired extends EnsayoError {}

/** The request left, and no answer to it came. */
export class Unanswered extends EnsayoError {}

/** The error of our own that the SDK has wrapped, if there is one. */
export function ownErrorIn(error: unknown): EnsayoError | undefined {
  if (error instanceof EnsayoError) return error;
  return error instanceof Error ? ownErrorIn(error.cause) : undefined;
}

export const isRefusal = (error: unknown): boolean =>
  error instanceof SdkHttpError && (error.status === 401 || error.status === 403);

export function explain(error: unknown, link: Link, secrets: Secrets): EnsayoError {
  const own = ownErrorIn(error);
  if (own) return own instanceof NetworkError && own.wasSent ? new Unanswered(own.code, own.message) : own;

  const detail = (text: string): string => printable(clip(secrets.hideIn(text).trim(), LONGEST_DETAIL));
  const about = (fault: string): string => {
    const log = link.lastWords?.();
    const sentence = `${link.subject} ${fault}`.trim().replace(/[^.!?]$/, '$&.');
    return log ? `${sentence} It last logged:\n${log}` : sentence;
  };

  if (error instanceof Misbehaviour) return new EnsayoError('unreachable', about(error.message));
  if (error instanceof SdkHttpError) {
    const { status, statusText, data } = error;
    const said = detail(status < 400 ? error.message : String(data.text ?? ''));
    const message = about(`answered HTTP ${status} ${statusText}. ${adviceOn(error, link)}${said}`);
    if (link.sessionId && (status === 404 || status === 400))
      return new SessionExpired('unreachable', message);
    return new (status >= 500 ? Unanswered : EnsayoError)('unreachable', message);
  }
  if (error instanceof ProtocolError) {
    if (error.data === NO_ANSWER) return new Unanswered('unreachable', about(error.message));
    return new EnsayoError(
      'refused',
      `${link.subject} answered error ${error.code}: ${detail(error.message)}`,
    );
  }
  const isClosed = error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed;
  const fault = link.fault ?? (isClosed ? 'was disconnected' : undefined);
  return new Unanswered('unreachable', about(fault ?? `gave no usable answer: ${detail(messageOf(error))}`));
}

function adviceOn(error: SdkHttpError, link: Link): string {
  if (isRefusal(error)) return 'Check "auth" and "headers": a token may be missing, wrong or expired. ';
  const isWrongPlace = !link.sessionId && (error.status === 404 || error.status === 405);
  return isWrongPlace ? 'Check that "url" is its Streamable HTTP endpoint, which often ends in /mcp. ' : '';
}
