/** Where a driver connects. Under a guard, a connection string may name a server and a login, but no local socket or file. */

import { EnsayoError } from '../../definitions/errors.ts';
import { causeOf } from '../../definitions/failures.ts';
import { type ReasonOrText, reason } from '../../definitions/reason.ts';
import type { DatabaseAddress } from '../../definitions/sql.ts';
import { quote } from '../../definitions/text.ts';
import { hostOf, readHost } from '../../network/host.ts';
import { dialectOf } from './address.ts';
import { unreachable } from './engine.ts';
import { SAFE_PARAMETERS, splitConnection, TLS_NAMES } from './parameters.ts';
import { namesFile, readConnection } from './tls.ts';

export interface Destination {
  location: string;
  /** Under a guard: the one address to connect to. The driver then takes nothing from the environment. */
  checked?: string;
}

/** Says why a server's connection string may not be used under a guard, if it may not. */
export function connectionFault(connection: string): ReasonOrText | undefined {
  const url = URL.parse(connection);
  if (!url?.hostname || !readHost(hostOf(url))) return reason('database.needsOneHost');
  // A driver would take any of its options from an address, even a socket to open or a file to read.
  const dialect = dialectOf(connection) === 'mysql' ? 'mysql' : 'postgres';
  const allowed = [...SAFE_PARAMETERS[dialect], ...TLS_NAMES];
  const { parameters } = splitConnection(connection);
  const [stray] = parameters.find(([name]) => !allowed.includes(name)) ?? [];
  if (stray !== undefined) return reason('database.optionNotAllowed', { name: quote(stray, 40), allowed });
  if (parameters.some(namesFile)) return reason('database.fileNotAllowed');
  try {
    readConnection(dialect, connection);
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

export async function destinationOf({ dialect, location, guard }: DatabaseAddress): Promise<Destination> {
  if (!guard || dialect === 'sqlite') return { location };
  const fault = connectionFault(location);
  if (fault) throw new EnsayoError('address_refused', fault);
  const { checkedAddress } = await import('../../network/guard.ts');
  const checked = await checkedAddress(hostOf(new URL(location)), guard).catch((error: unknown) => {
    throw error instanceof EnsayoError ? error : unreachable(reason('database.unreachable'), error);
  });
  return { location, checked };
}
