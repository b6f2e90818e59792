/** How a request's connection is made: directly or through a proxy, and to which address. */

import type { Agent } from 'node:http';
import type { RequestOptions } from 'node:https';

export type ConnectOptions = Pick<RequestOptions, 'agent' | 'lookup' | 'hostname' | 'servername'>;

const proxyAgents = new Map<string, Promise<Agent>>();

export function proxyAgent(proxy: string, kind: 'tunnel' | 'forward'): Promise<Agent> {
  const key = `${kind} ${proxy}`;
  const agent =
    proxyAgents.get(key) ??
    (kind === 'tunnel'
      ? import('https-proxy-agent').then(({ HttpsProxyAgent }) => new HttpsProxyAgent(proxy))
      : import('http-proxy-agent').then(({ HttpProxyAgent }) => new HttpProxyAgent(proxy)));
  proxyAgents.set(key, agent);
  return agent;
}

export async function proxyOptions(url: URL, proxy: string): Promise<ConnectOptions> {
  return { agent: await proxyAgent(proxy, url.protocol === 'https:' ? 'tunnel' : 'forward') };
}
