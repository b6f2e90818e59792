/** A request's parameters, query and body, checked against its route. */
import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { invalid, messageOf } from '../definitions/errors.ts';
import { nestsDeeperThan, readJson } from '../definitions/json.ts';
import { inMib, limits, serverLimits } from '../definitions/limits.ts';
import { parse } from '../definitions/parse.ts';
import { Refusal } from '../platform/refusal.ts';
import type { Route } from './route.ts';

export async function readRequest(
  http: Context,
  route: Route,
): Promise<{ params: Record<string, string>; query: unknown; body: unknown }> {
  const params: Record<string, string> = http.req.param();
  for (const [name, value] of Object.entries({ ...http.req.query(), ...params }))
    if (/\p{Cc}/u.test(value)) throw invalid([name], 'This has a control character in it. Remove that.');
  const query = route.query && parse(route.query, http.req.query());
  if (route.body || route.takesFile) await limitBody(http, route.bodyBytes ?? serverLimits.bodyBytes);
  return { params, query, body: route.body && parse(route.body, jsonIn(await http.req.arrayBuffer())) };
}

async function limitBody(http: Context, maxSize: number): Promise<void> {
  function onError(): never {
    const limit = maxSize < serverLimits.bodyBytes ? `${maxSize / 1024} KiB` : inMib(maxSize);
    const message = `The body is larger than the limit of ${limit}. Send less at once.`;
    throw new Refusal(413, 'too_large', message, []);
  }
  // The middleware copies a request of no stated length, which it can do only with one of the platform's own.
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
    // The parser's own words may quote the body, and a secret with it.
    const position = /at position \d+/.exec(messageOf(error))?.[0];
    throw invalid([], `The body is not valid JSON in UTF-8${position ? `, ${position}` : ''}. Mend it.`);
  }
  if (!nestsDeeperThan(value, limits.nesting)) return value;
  throw invalid([], `The body is nested more than ${limits.nesting} levels deep. Flatten it.`);
}
