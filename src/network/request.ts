/** Every request that Ensayo makes to a model or an API goes through `send`. */

import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { getProxyForUrl } from 'proxy-from-env';
import { onAbort } from '../context/abort.ts';
import { inRehearsal, REHEARSAL_HEADER } from '../context/rehearsal.ts';
import type { AddressGuard } from '../definitions/address-guard.ts';
import { proxyRoute, type Route } from './route.ts';
import { unpacked } from './unpack.ts';

export interface OutgoingRequest {
  url: URL;
  method: string;
  /** Names in lower case. */
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal | undefined;
  /** Give up after this long with no data. */
  silenceMs?: number;
  /**
   * Use a new connection. A kept one may be closed by the server just as it is used, and a request that cannot
   * be repeated would then fail for nothing.
   */
  newConnection?: boolean;
  /** Reach only public hosts, and those that it allows. Undefined only where the operator chose the address. */
  guard: AddressGuard | undefined;
}

export class SilenceError extends Error {}

type Client = Pick<typeof import('node:http'), 'request'>;

/** Loaded on first use: together they take longer to load than the rest of the library. */
const clientFor = (url: URL): Client =>
  url.protocol === 'https:' ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http');

let guarding: Promise<typeof import('./guarded-route.ts')> | undefined;

function routeFor({ url, guard, newConnection }: OutgoingRequest, proxy: string): Route | Promise<Route> {
  if (!guard) return proxy ? proxyRoute(url, proxy) : { agent: newConnection ? false : undefined };
  guarding ??= import('./guarded-route.ts');
  return guarding.then(({ guardedRoute }) => guardedRoute(url, guard, { proxy, newConnection }));
}

/** Resolves at the response's headers. A later failure, abort or silence is an error on the response. */
export async function send(outgoing: OutgoingRequest): Promise<IncomingMessage> {
  const { url, method, body, signal, silenceMs } = outgoing;
  const headers: OutgoingHttpHeaders = { 'user-agent': 'ensayo', ...outgoing.headers };
  if (body !== undefined) headers['content-length'] = Buffer.byteLength(body);
  if (inRehearsal()) headers[REHEARSAL_HEADER] = '1';
  const proxy = getProxyForUrl(url as unknown as string);
  // A proxy goes wherever this header says.
  if (proxy && outgoing.guard) headers.host = url.host;
  const route = await routeFor(outgoing, proxy);
  signal?.throwIfAborted();

  return new Promise((resolve, reject) => {
    let response: IncomingMessage | undefined;
    const request = clientFor(url).request(
      url,
      { method, headers, timeout: silenceMs, ...route },
      (incoming) => {
        response = incoming;
        resolve(incoming);
      },
    );
    const fail = (error: Error): void => void (response ?? request).destroy(error);
    request.on('error', reject);
    const stopListening = onAbort(signal, () => fail(new Error('The request was stopped.')));
    request.on('close', () => {
      stopListening();
      // Node closes with neither a response nor an error when a server switches protocols.
      if (!response) reject(new Error('the connection closed without an answer'));
    });
    if (silenceMs) request.on('timeout', () => fail(new SilenceError(`nothing came for ${silenceMs} ms`)));
    request.end(body);
  });
}

/** The body as text, unpacked. Past `maxBytes` it stops reading, and gives what it has. */
export async function readText(response: IncomingMessage, maxBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of unpacked(response)) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > maxBytes) break;
  }
  const body = Buffer.concat(chunks);
  return decoderFor(body, response.headers['content-type'] ?? '').decode(body);
}

const BYTE_ORDER_MARKS: Record<string, string> = { efbb: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };

/** A body that is said to be ASCII is read as UTF-8, which it often is. */
function decoderFor(body: Buffer, contentType: string): InstanceType<typeof TextDecoder> {
  const named = /charset="?(?!(?:us-)?ascii)([\w-]+)/i.exec(contentType)?.[1];
  try {
    return new TextDecoder(BYTE_ORDER_MARKS[body.toString('hex', 0, 2)] ?? named);
  } catch {
    return new TextDecoder();
  }
}

/** Undefined unless `address` is an http or https address. */
export function httpUrl(address: string, base?: URL): URL | undefined {
  const url = URL.parse(address, base?.href);
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

export const isSuccess = ({ statusCode = 0 }: IncomingMessage): boolean =>
  statusCode >= 200 && statusCode < 300;
