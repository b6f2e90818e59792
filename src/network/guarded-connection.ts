/** Under a guard, a request connects only to an address that was checked: a name looked up twice may give two answers. */
import { lookup } from 'node:dns';
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { LRUCache } from 'lru-cache';
import type { AddressGuard } from '../definitions/address-guard.ts';
import { writeJson } from '../definitions/json.ts';
import { checkHost, preferred } from './guard.ts';
import { hostOf } from './host.ts';
import { type ConnectOptions, proxyAgent, proxyOptions } from './proxy.ts';

const MOST_AGENTS = 200;
/** The settings of Node's own agent. An agent that leaves the cache closes its connections when they fall idle. */
const KEEP_ALIVE = { keepAlive: true, timeout: 5000 };

const agents = new LRUCache<string, HttpAgent>({ max: MOST_AGENTS });

/** A kept connection serves only requests whose guard would have allowed it. */
function keepAliveAgent({ protocol }: URL, { allow }: AddressGuard): HttpAgent {
  const key = writeJson([protocol, allow]);
  const agent = agents.get(key) ?? new (protocol === 'https:' ? HttpsAgent : HttpAgent)(KEEP_ALIVE);
  agents.set(key, agent);
  return agent;
}

export async function guardedOptions(
  url: URL,
  guard: AddressGuard,
  { proxy, newConnection }: { proxy: string; newConnection: boolean | undefined },
): Promise<ConnectOptions> {
  if (proxy) return throughProxy(url, guard, proxy);
  // A socket calls `lookup` only for a name, so an IP address is checked here.
  if (isIP(hostOf(url))) await checkHost(url, guard);
  return { agent: newConnection ? false : keepAliveAgent(url, guard), lookup: checkedLookup(url, guard) };
}

async function throughProxy(url: URL, guard: AddressGuard, proxy: string): Promise<ConnectOptions> {
  const addresses = await checkHost(url, guard);
  if (!addresses) return proxyOptions(url, proxy);
  // A proxy that is given the name would look it up itself. So it is asked for a tunnel to the address.
  return {
    agent: await proxyAgent(proxy, 'tunnel'),
    hostname: preferred(addresses),
    servername: url.hostname,
  };
}

const checkedLookup =
  (url: URL, guard: AddressGuard): LookupFunction =>
  (name, options, callback) => {
    // A socket is not ready for an answer, or for the error that may follow it, until the next turn.
    checkHost(url, guard).then(
      (addresses) => {
        if (!addresses) return lookup(name, options, callback);
        const [{ address, family }] = addresses;
        setImmediate(callback, null, options.all ? addresses : address, family);
      },
      (error: Error) => setImmediate(callback, error, ''),
    );
  };
