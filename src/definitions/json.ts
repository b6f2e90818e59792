import {
  compareNumbers,
  isLongNumber,
  isNumeric,
  LongDecimal,
  type LongNumber,
  type Numeric,
  readNumber,
} from './numbers.ts';

export type Json = null | boolean | Numeric | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function isObject(value: Json | undefined): value is JsonObject;
export function isObject(value: unknown): value is Record<string, unknown>;
export function isObject(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isLongNumber(value);
}

/** An entry of a record whose keys come from users, for whom `constructor` is a name like any other. */
export function own<Value>(record: Record<string, Value> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** A quick first test. The digits are written out, because the search is slower with `\d{8}`. */
const MANY_DIGITS = /\d\d\d\d\d\d\d\d|[eE][+-]?\d\d\d/;
/** Finds every number that may be too long, and now and then a piece of a string that looks like one. */
const MAYBE_LONG = /(?:^|[:,[])\s*(-?(?:[\d.]{16,}(?:[eE][+-]?\d+)?|[\d.]+[eE][+-]?\d{3,}))/g;
const ESCAPE_QUOTE_OR_NUMBER = /\\.|"|-?\d[\d.eE+-]*/g;

/** A long number goes through JSON.parse and JSON.stringify as a string that starts with this, as no other does. */
export const newMark = (): string => `${crypto.getRandomValues(new Uint32Array(4)).join('')}n`;

/** As JSON.parse, but no number is rounded: a long integer is a bigint, and a long decimal a LongDecimal. */
export function readJson<Value = Json>(text: string): Value {
  const rounded = JSON.parse(text);
  if (!mayHoldLongNumber(text)) return rounded;
  const mark = newMark();
  let isInString = false;
  const marked = text.replace(ESCAPE_QUOTE_OR_NUMBER, (token) => {
    if (token === '"') isInString = !isInString;
    return !isInString && isLongNumber(readNumber(token)) ? `"${mark}${token}"` : token;
  });
  if (marked.length === text.length) return rounded;
  return JSON.parse(marked, (_key, item) =>
    typeof item === 'string' && item.startsWith(mark) ? readNumber(item.slice(mark.length)) : item,
  );
}

export function mayHoldLongNumber(text: string): boolean {
  if (!MANY_DIGITS.test(text)) return false;
  MAYBE_LONG.lastIndex = 0;
  for (let found = MAYBE_LONG.exec(text); found; found = MAYBE_LONG.exec(text))
    if (isLongNumber(readNumber(found[1] as string))) return true;
  return false;
}

type Replacer = (key: string, item: unknown) => unknown;

/** As JSON.stringify, but a bigint or a LongDecimal is written as a number, digit for digit. */
export function writeJson(value: unknown, indent?: number, replace?: Replacer): string {
  // A replacer makes JSON.stringify several times slower, so one is used only when it is needed.
  // Some programs give bigints a `toJSON`, which would quietly turn them into strings.
  if (!replace && !('toJSON' in BigInt.prototype)) {
    const { timesWritten } = LongDecimal;
    try {
      const text = JSON.stringify(value, null, indent);
      if (LongDecimal.timesWritten === timesWritten) return text;
    } catch {
      // It met a bigint. Any other cause is met again below.
    }
  }
  let mark: string | undefined;
  function marking(this: Record<string, unknown>, key: string, item: unknown): unknown {
    let written = item;
    if (isLongNumber(this[key])) written = this[key];
    else if (replace) written = replace(key, item);
    if (!isLongNumber(written)) return written;
    mark ??= newMark();
    return `${mark}${String(written)}`;
  }
  const text = JSON.stringify(value, marking, indent);
  return mark ? text.replace(new RegExp(`"${mark}([^"]+)"`, 'g'), '$1') : text;
}

/** A private copy of `value` as JSON would carry it. Throws on a circular one. */
export function toJson(value: unknown): Json {
  return typeof value === 'string' ? value : readJson(writeJson(value) ?? 'null');
}

/** A deep copy. Unlike structuredClone, it leaves a LongDecimal its digits. */
export const copyOf = <Value>(value: Value): Value => mapLongNumbers(value, (number) => number) as Value;

/** A deep copy of the lists and plain objects in `value`, with each long number changed. */
export function mapLongNumbers(value: unknown, change: (number: LongNumber) => unknown): unknown {
  if (isLongNumber(value)) return change(value);
  if (Array.isArray(value)) return value.map((item) => mapLongNumbers(item, change));
  const isPlain = isObject(value) && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value);
  return isPlain ? mapValues(value, (item) => mapLongNumbers(item, change)) : value;
}

export function holdsLongNumber(value: unknown): boolean {
  if (isLongNumber(value)) return true;
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsLongNumber);
}

/** Numbers are compared by their value, whatever their kind, and the order of keys does not count. */
export function isSameJson(one: Json | undefined, other: Json | undefined): boolean {
  if (one === other) return true;
  if (isNumeric(one)) return isNumeric(other) && compareNumbers(one, other) === 0;
  if (Array.isArray(one))
    return (
      Array.isArray(other) &&
      one.length === other.length &&
      one.every((item, index) => isSameJson(item, other[index]))
    );
  if (!isObject(one) || !isObject(other)) return false;
  const keys = Object.keys(one);
  return (
    keys.length === Object.keys(other).length && keys.every((key) => isSameJson(one[key], own(other, key)))
  );
}

/** Undefined when `text` is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return readJson(text);
  } catch {
    return undefined;
  }
}

/** Text stays as it is; any other value becomes compact JSON. */
export const asText = (value: Json): string => (typeof value === 'string' ? value : writeJson(value));

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null || isLongNumber(value)) return false;
  return levels === 0 || Object.values(value).some((item) => nestsDeeperThan(item, levels - 1));
}

/** JSON on one line, with a space after each comma and colon. That is how models saw it in training. */
export const spacedJson = (value: Json): string =>
  // Only the indentation has real line breaks: those in a string are escaped.
  writeJson(value, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
