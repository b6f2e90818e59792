/**
 * A program stores a paused step with JSON.stringify, which takes no bigint. So in the library each long number in
 * one is text, and `longNumbers` lists where they stand.
 */
import type { AgentResponse } from '../agent/step.ts';
import { invalid } from '../definitions/errors.ts';
import { copyOf, isObject, mapLongNumbers, own } from '../definitions/json.ts';
import { isLongNumber, readNumber } from '../definitions/numbers.ts';
import type { Pending } from '../definitions/pending.ts';

export function withPlainPending(response: AgentResponse): AgentResponse {
  const longNumbers = [...longNumbersIn(response.pending, [])];
  if (longNumbers.length === 0) return response;
  return Object.assign(response, {
    pending: { ...(mapLongNumbers(response.pending, String) as Pending), longNumbers },
  });
}

function* longNumbersIn(value: unknown, path: string[]): Generator<string[]> {
  if (isLongNumber(value)) yield path;
  else if (typeof value === 'object' && value !== null)
    for (const [key, item] of Object.entries(value)) yield* longNumbersIn(item, [...path, key]);
}

export function exactPending({ longNumbers = [], ...plain }: Pending): Pending {
  const pending = copyOf(plain);
  const inside = (holder: unknown, key: string): unknown =>
    Array.isArray(holder) || isObject(holder) ? own(holder as Record<string, unknown>, key) : undefined;
  for (const path of longNumbers) {
    const [holder, key = ''] = [path.slice(0, -1).reduce(inside, pending), path.at(-1)];
    const number = readNumber(String(inside(holder, key)));
    if (number === undefined)
      throw invalid(['pending', ...path], 'A number stood here. Give the step back unchanged.');
    (holder as Record<string, unknown>)[key] = number;
  }
  return pending;
}
