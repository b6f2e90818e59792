/** A connection names its certificates by file, or holds their text. Only the operator may name a file. */

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { causeOf } from '../../definitions/failures.ts';
import { reason } from '../../definitions/reason.ts';
import {
  connectionError,
  joinConnection,
  splitConnection,
  TLS_PARAMETERS,
  type UrlParameter,
} from './parameters.ts';

const { ca, cert, key } = TLS_PARAMETERS;

export const isPem = (text: string): boolean => text.includes('-----BEGIN ');

/** PostgreSQL's "system" stands for the usual authorities. */
export const namesFile = ([name, value]: UrlParameter): boolean =>
  [...ca, ...cert, ...key].includes(name) && !isPem(value) && !(ca.includes(name) && value === 'system');

/** `connection` with the text of each certificate in place of its file. Relative paths start at `folder`. */
export function withCertificates(connection: string, folder: string): string {
  const { server, parameters } = splitConnection(connection);
  if (!parameters.some(namesFile)) return connection;
  const read = ([name, value]: UrlParameter): UrlParameter => [name, readPem(name, resolve(folder, value))];
  return joinConnection(
    server,
    parameters.map((parameter) => (namesFile(parameter) ? read(parameter) : parameter)),
  );
}

function readPem(name: string, file: string): string {
  let text: string;
  try {
    text = readFileSync(file, 'utf8');
  } catch (error) {
    throw connectionError(reason('database.certificateUnreadable', { name, cause: causeOf(error) }));
  }
  if (isPem(text)) return text;
  throw connectionError(reason('database.notPem', { name }));
}
