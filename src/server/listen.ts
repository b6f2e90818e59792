import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { EnsayoError, messageOf } from '../definitions/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { createApp } from './app.ts';

/** How long requests that are under way may go on once the server is told to stop. */
const GRACE_MS = 10_000;
/** Longer than the usual proxies keep a connection, so that none is closed just as they use it. */
const KEEP_ALIVE_MS = 75_000;
const SWEEP_MS = 50;

export interface ListenSettings {
  host: string;
  /** 0 picks a free one. */
  port: number;
  /** Where people reach it, if that is not where it listens. */
  url?: string | undefined;
}

export interface Listening {
  /** Where it listens. */
  address: string;
  url: string;
  close(): Promise<void>;
}

export async function listen(platform: Platform, { host, port, url }: ListenSettings): Promise<Listening> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new EnsayoError(
      'cannot_listen',
      `The server cannot listen on ${host}, port ${port}: ${messageOf(error)}. Choose another with --port or --host.`,
    );
  });
  const address = `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  const stopping = new AbortController();
  const settings = { url: url?.replace(/\/+$/, '') ?? address, stopping: stopping.signal };
  // By default the adapter replaces the program's global Request and Response.
  server.on(
    'request',
    getRequestListener(createApp(platform, settings).fetch, { overrideGlobalObjects: false }),
  );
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
