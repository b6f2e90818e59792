import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { EnsayoError, messageOf } from '../definitions/errors.ts';
import { Sessions } from '../platform/accounts/sessions.ts';
import type { Platform } from '../platform/platform.ts';
import { createApp } from './app.ts';
import { createStrictServer, refuseMalformed } from './malformed.ts';
import { requestRate } from './request-rate.ts';

/** How long requests that are under way may go on once the server is told to stop. */
const GRACE_MS = 10_000;
const SWEEP_MS = 50;

export interface ListenSettings {
  host: string;
  /** 0 picks a free one. */
  port: number;
  /** Where people reach it, if that is not where it listens. */
  url?: string | undefined;
  /** Requests a minute from one caller. 0 is no limit. */
  rateLimit?: number;
  /** How many proxies stand in front of it. `true` is one. */
  trustProxy?: number | true;
}

export interface Listening {
  /** Where it listens. */
  address: string;
  url: string;
  close(): Promise<void>;
}

export async function listen(
  platform: Platform,
  { host, port, url, rateLimit, trustProxy }: ListenSettings,
): Promise<Listening> {
  const server = createStrictServer();
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new EnsayoError(
      'cannot_listen',
      `The server cannot listen on ${host}, port ${port}: ${messageOf(error)}. Choose another with --port or --host.`,
    );
  });
  const address = `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  const stopping = new AbortController();
  const reachedAt = url?.replace(/\/+$/, '') ?? address;
  const settings = {
    url: reachedAt,
    stopping: stopping.signal,
    proxies: Number(trustProxy ?? 0),
    sessions: new Sessions(platform, reachedAt),
    rate: requestRate(rateLimit),
  };
  // By default the adapter replaces the program's global Request and Response.
  const adapting = { overrideGlobalObjects: false, errorHandler: refuseMalformed };
  server.on('request', getRequestListener(createApp(platform, settings).fetch, adapting));
  return {
    address,
    url: settings.url,
    async close() {
      stopping.abort();
      const sweep = setInterval(() => server.closeIdleConnections(), SWEEP_MS);
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await once(server.close(), 'close');
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
