/** Why a call to a service, a database or a built-in tool failed. */

import { EnsayoError, messageOf } from './errors.ts';
import { CLAUSES } from './messages/clauses.ts';
import { closingValue, type ReasonCode, type ReasonOrText, reason } from './reason.ts';

/** A failure with no more particular code. */
export class CallFailure extends EnsayoError {
  constructor(message: ReasonOrText) {
    super('call_failed', message);
  }
}

export const failure = <Code extends ReasonCode>(...said: Parameters<typeof reason<Code>>): CallFailure =>
  new CallFailure(reason<Code>(...said));

/** The service, the database or the program could not be reached or started. */
export const cannotReach = <Code extends ReasonCode>(...said: Parameters<typeof reason<Code>>): EnsayoError =>
  new EnsayoError('unreachable', reason<Code>(...said));

/** What Node and the drivers say when a connection or a file fails. Each named group is a placeholder. */
const SYSTEM_ERRORS: [message: RegExp, code: ReasonCode][] = [
  [/^connect ECONNREFUSED (?<address>\S+)/, 'network.connectionRefused'],
  [/^connect (?<code>EHOSTUNREACH|ENETUNREACH) (?<address>\S+)/, 'network.noRoute'],
  [/^getaddrinfo (?<code>ENOTFOUND|EAI_AGAIN) (?<host>\S+)/, 'network.unknownHost'],
  [/^connect ETIMEDOUT (?<address>\S+)/, 'network.connectTimedOut'],
  [
    /^(?:connect ETIMEDOUT|timeout expired|Connection timeout|Greeting never received)$/,
    'network.noConnection',
  ],
  [/^(?:read ETIMEDOUT|Timeout)$/, 'network.readTimedOut'],
  [/^(?:read|write) ECONNRESET$/, 'network.connectionReset'],
  [/^(?:socket hang up|write EPIPE)$/, 'network.hungUp'],
  [/^aborted$/, 'network.aborted'],
  [/^Connection (?:(?:terminated|closed) unexpectedly$|lost: )/, 'network.connectionLost'],
  [/^self.signed certificate/, 'network.selfSigned'],
  [/^unable to (?:verify the first|get local issuer) certificate/, 'network.unknownAuthority'],
  [/^certificate has expired$/, 'network.expiredCertificate'],
  [
    /^Hostname\/IP does not match .*?: (?:Host|IP): (?<host>\S+?)\.? is not [^:]*:(?<names>.*)/,
    'network.wrongCertificate',
  ],
  [/^ENOENT: no such file or directory, (?<action>\w+) '(?<file>.*)'$/, 'network.noSuchFile'],
];

/** Text from a service or a driver. It is not translated, so in Spanish it stands between quotation marks. */
export const theirWords = (text: string): ReasonOrText => text && reason('network.theirWords', { text });

/** Why `error` happened, to stand inside a sentence. A common system error can be read in either language. */
export function causeOf(error: unknown): ReasonOrText {
  if (error instanceof EnsayoError) return error.reason;
  const message = messageOf(error);
  for (const [pattern, code] of SYSTEM_ERRORS) {
    const found = pattern.exec(message);
    if (found) return { code, values: { ...found.groups } };
  }
  return theirWords(message);
}

/** Adds a full stop where there is none, as there often is not after a service's own words. */
export const asSentence = (text: ReasonOrText): ReasonOrText =>
  lacksFullStop(text, false) ? reason('network.withFullStop', { text }) : text;

/** Only plain text is read. Whether Ensayo's own words end in a full stop is known from their code. */
function lacksFullStop(said: ReasonOrText, isInClause: boolean): boolean {
  if (typeof said === 'string') return /[^.!?]$/.test(said);
  const isClause = isInClause || CLAUSES.has(said.code);
  const last = closingValue(said);
  return last === undefined ? isClause : lacksFullStop(last, isClause);
}
