/** How a request's connection is made: directly or through a proxy, and to which address. */

import type { LookupAddress } from 'node:dns';
import type { Agent } from 'node:http';
import type { RequestOptions } from 'node:https';
import type { LookupFunction } from 'node:net';
import type { AddressGuard } from '../definitions/address-guard.ts';
import type { Addresses } from './guard.ts';

export type Route = Pick<RequestOptions, 'agent' | 'lookup' | 'hostname' | 'servername'>;

const proxyAgents = new Map<string, Promise<Agent>>();

function proxyAgent(proxy: string, kind: 'tunnel' | 'forward'): Promise<Agent> {
  const key = `${kind} ${proxy}`;
  const agent =
    proxyAgents.get(key) ??
    (kind === 'tunnel'
      ? import('https-proxy-agent').then(({ HttpsProxyAgent }) => new HttpsProxyAgent(proxy))
      : import('http-proxy-agent').then(({ HttpProxyAgent }) => new HttpProxyAgent(proxy)));
  proxyAgents.set(key, agent);
  return agent;
}

export async function proxyRoute(url: URL, proxy: string): Promise<Route> {
  return { agent: await proxyAgent(proxy, url.protocol === 'https:' ? 'tunnel' : 'forward') };
}

/** Connects only to an address that was checked: a name that is looked up twice may give two answers. */
export async function guardedRoute(url: URL, proxy: string, guard: AddressGuard): Promise<Route> {
  const { checkHost } = await import('./guard.ts');
  const addresses = await checkHost(url, guard);
  // A kept connection may have been opened for a request that had no guard.
  if (!proxy) return { agent: false, lookup: addresses && answerWith(addresses) };
  if (!addresses) return proxyRoute(url, proxy);
  // A proxy that is given the name would look it up itself. So it is asked for a tunnel to the address.
  const { address } = addresses.find(isIpv4) ?? addresses[0];
  return { agent: await proxyAgent(proxy, 'tunnel'), hostname: address, servername: url.hostname };
}

const isIpv4 = ({ family }: LookupAddress): boolean => family === 4;

const answerWith =
  (addresses: Addresses): LookupFunction =>
  (_name, { all }, callback) => {
    const [{ address, family }] = addresses;
    // A socket is not ready for an answer, or for the error that may follow it, until the next turn.
    setImmediate(() => callback(null, all ? addresses : address, family));
  };
