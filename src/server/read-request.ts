/** A request's parameters, query and body, checked against its route. */

import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { invalid, messageOf } from '../definitions/errors.ts';
import { nestsDeeperThan, readJson } from '../definitions/json.ts';
import { inMib, limits, serverLimits } from '../definitions/limits.ts';
import { parse } from '../definitions/parse.ts';
import { reason } from '../definitions/reason.ts';
import { Refusal } from '../platform/refusal.ts';
import type { Route } from './route.ts';

export async function readRequest(
  http: Context,
  route: Route,
): Promise<{ params: Record<string, string>; query: unknown; body: unknown }> {
  const params: Record<string, string> = http.req.param();
  for (const [name, value] of Object.entries({ ...http.req.query(), ...params }))
    if (/\p{Cc}/u.test(value)) throw invalid([name], reason('requests.controlCharacter'));
  const query = route.query && parse(route.query, http.req.query());
  if (route.body || route.takesFile) await limitBody(http, route.bodyBytes ?? serverLimits.bodyBytes);
  return { params, query, body: route.body && parse(route.body, jsonIn(await http.req.arrayBuffer())) };
}

async function limitBody(http: Context, maxSize: number): Promise<void> {
  function onError(): never {
    const size = maxSize < serverLimits.bodyBytes ? `${maxSize / 1024} KiB` : inMib(maxSize);
    throw new Refusal(413, 'too_large', reason('requests.bodyTooLarge', { size }), []);
  }
  // The middleware copies a request that has no Content-Length, and it can copy only a native Request.
  const { url, method, headers, body, signal } = http.req.raw;
  if (!headers.has('content-length'))
    http.req.raw = new Request(url, { method, headers, body, signal, duplex: 'half' });
  await bodyLimit({ maxSize, onError })(http, async () => {});
}

function jsonIn(bytes: ArrayBuffer): unknown {
  let value: unknown;
  try {
    value = bytes.byteLength === 0 ? {} : readJson(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    // The parser's message may quote a secret from the body, so only the position is taken from it.
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    throw invalid(
      [],
      position ? reason('requests.bodyNotJsonAt', { position }) : reason('requests.bodyNotJson'),
    );
  }
  if (!nestsDeeperThan(value, limits.nesting)) return value;
  throw invalid([], reason('requests.bodyTooDeep', { levels: limits.nesting }));
}
