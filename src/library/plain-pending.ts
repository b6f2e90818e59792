/**
 * A program stores a paused step with JSON.stringify, which takes no bigint. So in the library each long number in
 * one is text, and `longNumbers` lists where they stand.
 */
import type { AgentResponse } from '../agent/step.ts';
import { invalid } from '../definitions/errors.ts';
import { copyOf, mapLongNumbers } from '../definitions/json.ts';
import { longNumbersIn, valueAt } from '../definitions/json-parts.ts';
import { readNumber } from '../definitions/numbers.ts';
import type { Pending } from '../definitions/pending.ts';

export function withPlainPending(response: AgentResponse): AgentResponse {
  const longNumbers = [...longNumbersIn(response.pending)].map(([path]) => path);
  if (longNumbers.length === 0) return response;
  return Object.assign(response, {
    pending: { ...(mapLongNumbers(response.pending, String) as Pending), longNumbers },
  });
}

export function exactPending({ longNumbers = [], ...plain }: Pending): Pending {
  const pending = copyOf(plain);
  for (const path of longNumbers) {
    const number = readNumber(String(valueAt(pending, path)));
    if (number === undefined)
      throw invalid(['pending', ...path], 'A number stood here. Give the step back unchanged.');
    Reflect.set(valueAt(pending, path.slice(0, -1)) as object, path.at(-1) ?? '', number);
  }
  return pending;
}
