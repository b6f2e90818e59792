/** Where a driver connects. Under a guard, a connection string may name a server and a login, and nothing of the host. */
import type { AddressGuard } from '../../definitions/address-guard.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import type { DatabaseAddress } from '../../definitions/sql.ts';
import { quote } from '../../definitions/text.ts';
import { hostOf, readHost } from '../../network/host.ts';
import { dialectOf } from './address.ts';
import { unreachable } from './engine.ts';

export interface Destination {
  location: string;
  /** Under a guard: the one address to connect to. The driver then takes nothing from the environment. */
  checked?: string;
}

/** A driver would take any of its options from an address, even a socket to open or a file to read. */
const OPTIONS = {
  postgres: [
    'application_name',
    'channel_binding',
    'connect_timeout',
    'options',
    'password',
    'ssl',
    'sslmode',
    'user',
  ],
  mysql: ['charset', 'ssl', 'timezone'],
};

/** Says why a server's connection string may not be used under a guard, if it may not. */
export function connectionFault(connection: string): string | undefined {
  const url = URL.parse(connection);
  if (!url?.hostname || !readHost(hostOf(url)))
    return 'On a server, a connection has to name one host. A socket cannot be used.';
  const allowed = dialectOf(connection) === 'mysql' ? OPTIONS.mysql : OPTIONS.postgres;
  const stray = [...url.searchParams.keys()].find((option) => !allowed.includes(option));
  if (stray === undefined) return undefined;
  return `On a server, a connection cannot have the option ${quote(stray, 40)}. It may have: ${allowed.join(', ')}.`;
}

export async function destinationOf({ dialect, location, guard }: DatabaseAddress): Promise<Destination> {
  if (!guard || dialect === 'sqlite') return { location };
  const fault = connectionFault(location);
  if (fault) throw new EnsayoError('address_refused', fault);
  return { location, checked: await addressToReach(hostOf(new URL(location)), guard) };
}

async function addressToReach(host: string, guard: AddressGuard): Promise<string> {
  const { checkedAddress } = await import('../../network/guard.ts');
  return checkedAddress(host, guard).catch((error: unknown) => {
    throw error instanceof EnsayoError ? error : unreachable('The database could not be reached', error);
  });
}
