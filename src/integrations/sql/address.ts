/** From a `connection` or a `seed` to where the database is. */

import { resolve } from 'node:path';
import { openAddress, type Vault } from '../../agent/secrets.ts';
import { cannotReach } from '../../definitions/failures.ts';
import { reason } from '../../definitions/reason.ts';
import type { DatabaseAddress, Dialect } from '../../definitions/sql.ts';
import { withCertificates } from './tls.ts';

export const CONNECTION_FORMS = reason('database.connectionForms');
export const USUAL_PORTS = { postgres: 5432, mysql: 3306 };

const SQLITE = /^sqlite:(?:\/\/)?/i;
const SERVER_AND_DATABASE = /^(\w+:\/\/[^/?]*)\/?([^?]*)/;

export function dialectOf(connection: string): Dialect | undefined {
  if (SQLITE.test(connection)) return 'sqlite';
  if (/^postgres(?:ql)?:\/\//i.test(connection)) return 'postgres';
  return /^(?:mysql|mariadb):\/\//i.test(connection) ? 'mysql' : undefined;
}

/** The setting's value. A server's URL is a secret as a whole, and so is its password. */
export function openConnection(vault: Vault, setting: string): string {
  const connection = openAddress(vault, setting);
  if (!connection.includes('://') || dialectOf(connection) === 'sqlite') return connection;
  vault.secrets.add(URL.parse(connection)?.searchParams.get('password') ?? '');
  return vault.secrets.add(connection);
}

export const fileAddress = (path: string, folder: string): DatabaseAddress => ({
  dialect: 'sqlite',
  location: resolve(folder, path.replace(SQLITE, '')),
});

export function addressOf(
  connection: string,
  { folder, guard }: Vault & { folder: string },
): DatabaseAddress {
  const dialect = dialectOf(connection);
  if (!dialect) throw cannotReach('database.noDatabase', { advice: CONNECTION_FORMS });
  if (dialect === 'sqlite') return fileAddress(connection, folder);
  return { dialect, location: guard ? connection : withCertificates(connection, folder), guard };
}

export const serverOf = (url: string): string => SERVER_AND_DATABASE.exec(url)?.[1] ?? url;

export const databaseOf = (url: string): string =>
  decodeURIComponent(SERVER_AND_DATABASE.exec(url)?.[2] ?? '');

export const withDatabase = (url: string, name: string): string =>
  url.replace(SERVER_AND_DATABASE, (_, server: string) => `${server}/${name}`);
