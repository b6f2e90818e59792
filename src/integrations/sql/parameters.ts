/** The parameters of a server's connection string. One that a driver would ignore is an error. */

import { EnsayoError } from '../../definitions/errors.ts';
import { suggestName } from '../../definitions/names.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import type { Dialect } from '../../definitions/sql.ts';
import { quote } from '../../definitions/text.ts';

export type ServerDialect = Exclude<Dialect, 'sqlite'>;
export type UrlParameter = [name: string, value: string];

/** The spellings of PostgreSQL's and MySQL's own clients. Either will do for both. */
export const TLS_PARAMETERS = {
  mode: ['sslmode', 'ssl-mode', 'sslMode'],
  switch: ['ssl'],
  ca: ['sslrootcert', 'ssl-ca'],
  cert: ['sslcert', 'ssl-cert'],
  key: ['sslkey', 'ssl-key'],
};

export const TLS_NAMES = Object.values(TLS_PARAMETERS).flat();

/** These give no access to the machine that Ensayo runs on, so anyone may give them. */
export const SAFE_PARAMETERS: Record<ServerDialect, string[]> = {
  postgres: ['application_name', 'channel_binding', 'connect_timeout', 'options', 'password', 'user'],
  mysql: ['charset', 'timezone'],
};

const OPERATOR_PARAMETERS: Record<ServerDialect, string[]> = {
  postgres: [
    'host',
    'port',
    'client_encoding',
    'fallback_application_name',
    'sslnegotiation',
    'uselibpqcompat',
    'statement_timeout',
    'lock_timeout',
    'idle_in_transaction_session_timeout',
    'query_timeout',
  ],
  mysql: [
    'socketPath',
    'localAddress',
    'connectTimeout',
    'compress',
    'maxAllowedPacket',
    'enableKeepAlive',
    'enableCleartextPlugin',
    'allowPublicKeyRetrieval',
    'serverPublicKey',
    'insecureAuth',
  ],
};

export const connectionError = (message: Reason): EnsayoError =>
  new EnsayoError('invalid_connection', message);

/** Splits the text by itself, since the address of a socket is not a valid URL. */
export function splitConnection(connection: string): { server: string; parameters: UrlParameter[] } {
  const [, server = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(connection) ?? [];
  return { server, parameters: [...new URLSearchParams(query)] };
}

export function joinConnection(server: string, parameters: readonly UrlParameter[]): string {
  const query = parameters.map((pair) => pair.map(encodeURIComponent).join('=')).join('&');
  return query ? `${server}?${query}` : server;
}

const QUESTION_IN_PASSWORD = /^\w+:\/\/[^/?:]*:[^/?]*\?[^/]*@/;

export function checkParameters(dialect: ServerDialect, connection: string): void {
  const { parameters } = splitConnection(connection);
  const known = [...TLS_NAMES, ...SAFE_PARAMETERS[dialect], ...OPERATOR_PARAMETERS[dialect]];
  const [stray] = parameters.find(([name]) => !known.includes(name)) ?? [];
  if (stray === undefined) return;
  // What reads as a parameter's name may be the rest of a password, which no message may quote.
  if (QUESTION_IN_PASSWORD.test(connection)) throw connectionError(reason('database.questionInPassword'));
  throw connectionError(
    reason('database.unknownParameter', { name: quote(stray, 40), advice: suggestName(stray, known) }),
  );
}
