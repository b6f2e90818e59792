/** Reading JSON from outside, in which any part may be missing or of another type than expected. */
import { isObject, type Json, type JsonObject, own } from './json.ts';
import { isLongNumber, type LongNumber } from './numbers.ts';

export const objectIn = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const listIn = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const textIn = (value: Json | undefined): string => (typeof value === 'string' ? value : '');

/** What stands at `path` inside lists and objects. Undefined if nothing does. */
export function valueAt(value: unknown, [key, ...rest]: readonly string[]): unknown {
  if (key === undefined) return value;
  if (Array.isArray(value)) return valueAt(value[Number(key)], rest);
  return isObject(value) ? valueAt(own(value, key), rest) : undefined;
}

/** Each long number in `value`, with its path. */
export function* longNumbersIn(value: unknown, path: string[] = []): Generator<[string[], LongNumber]> {
  if (isLongNumber(value)) yield [path, value];
  if (!Array.isArray(value) && !isObject(value)) return;
  for (const [key, item] of Object.entries(value))
    if (typeof item === 'bigint' || typeof item === 'object') yield* longNumbersIn(item, [...path, key]);
}
