/** The address guard: keeps a request whose address came from outside away from the operator's own network. */

import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { BlockList, isIP } from 'node:net';
import { type AddressGuard, AddressRefusal } from '../definitions/address-guard.ts';
import { EnsayoError } from '../definitions/errors.ts';
import { reason } from '../definitions/reason.ts';
import { quote } from '../definitions/text.ts';
import { hostOf, readHost } from './host.ts';
import { isPublicAddress } from './public-address.ts';

export type Addresses = [LookupAddress, ...LookupAddress[]];

/**
 * Throws if the host of `url` may not be reached. Otherwise gives the addresses that the connection must keep
 * to, or undefined if the host is itself an address or is allowed by name.
 */
export async function checkHost(
  url: URL,
  guard: AddressGuard,
  resolve = (name: string): Promise<LookupAddress[]> => lookup(name, { all: true }),
): Promise<Addresses | undefined> {
  const host = hostOf(url);
  const allowed = guard.allow.flatMap((entry) => readHost(entry) ?? []);
  const mayReach = (address: string): boolean => isPublicAddress(address) || isAmong(allowed, address);
  if (allowed.includes(host)) return undefined;
  if (isIP(host)) {
    if (mayReach(host)) return undefined;
    throw new AddressRefusal(reason('network.privateAddress', { host }), guard);
  }
  const [first, ...others] = (await resolve(url.hostname)).filter(({ address }) => mayReach(address));
  if (first) return [first, ...others];
  throw new AddressRefusal(reason('network.leadsToPrivate', { host: quote(host) }), guard);
}

/** For a connection that is not HTTP: what to connect to in place of `host`. Throws if it may not be reached. */
export async function checkedAddress(host: string, guard: AddressGuard): Promise<string> {
  const name = readHost(host);
  if (!name) throw new EnsayoError('address_refused', reason('network.notAHost', { host: quote(host) }));
  const addresses = await checkHost(new URL(`http://${isIP(name) === 6 ? `[${name}]` : name}`), guard);
  return addresses ? preferred(addresses) : name;
}

/** The address to use when only one can be tried. */
export const preferred = (addresses: Addresses): string =>
  (addresses.find(({ family }) => family === 4) ?? addresses[0]).address;

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 4 ? 'ipv4' : 'ipv6');

/** A BlockList knows an address in any spelling, an IPv4 address written as IPv6 included. */
function isAmong(hosts: string[], address: string): boolean {
  const list = new BlockList();
  for (const host of hosts.filter(isIP)) list.addAddress(host, familyOf(host));
  return list.check(address, familyOf(address));
}
