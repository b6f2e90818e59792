/**
 * Carries JSON unchanged through an SDK that parses and writes it itself. Such an SDK rounds a long number, and
 * drops or refuses the key `__proto__`. So on their way in both are masked as text that starts with a mark, and on
 * their way out they are put back.
 */
import {
  isObject,
  type Json,
  mapValues,
  mayHoldLongNumber,
  newMark,
  parseJson,
  readJson,
  writeJson,
} from './json.ts';
import { isLongNumber } from './numbers.ts';

const PROTO = '__proto__';
let drawn: string | undefined;
const mark = (): string => (drawn ??= newMark());

export function mask<Value>(value: Value): Value;
export function mask(value: unknown): unknown {
  if (isLongNumber(value)) return mark() + String(value);
  if (Array.isArray(value)) return value.map(mask);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key === PROTO ? mark() + key : key, mask(item)]),
  );
}

/**
 * Masks what stands under one of `keys`, which hold users' values. Any other long number is the protocol's own,
 * such as a score, and is rounded, because the SDK wants a number there.
 */
function maskUnder(keys: readonly string[], value: Json): Json {
  if (isLongNumber(value)) return Number(value);
  if (Array.isArray(value)) return value.map((item) => maskUnder(keys, item));
  if (!isObject(value)) return value;
  return mapValues(value, (item, key) => (keys.includes(key) ? mask(item) : maskUnder(keys, item)));
}

/** Text that cannot be read is left as it is, for the SDK to refuse. */
export function maskText(keys: readonly string[], text: string): string {
  const value = mayHoldLongNumber(text) || text.includes(PROTO) ? parseJson(text) : undefined;
  try {
    return value === undefined ? text : writeJson(maskUnder(keys, value));
  } catch {
    return text;
  }
}

/** The quotes around a number are escaped where JSON stands inside a string, and are missing in a header. */
export const unmaskText = (text: string): string =>
  text.includes(mark())
    ? text.replace(new RegExp(String.raw`(\\?")${mark()}([\d.eE+-]+)\1|${mark()}`, 'g'), '$2')
    : text;

export function unmask<Value>(value: Value): Value {
  const text = writeJson(value);
  return text.includes(mark()) ? readJson(unmaskText(text)) : value;
}
