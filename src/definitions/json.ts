export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function isObject(value: Json | undefined): value is JsonObject;
export function isObject(value: unknown): value is Record<string, unknown>;
export function isObject(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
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

/** A private copy of `value` as JSON would carry it. Throws on a circular one. */
export function toJson(value: unknown): Json {
  if (typeof value === 'string') return value;
  const text = stringify(value);
  return text === undefined ? null : JSON.parse(text);
}

/** A replacer makes JSON.stringify several times slower, so it is used only when a BigInt needs it. */
function stringify(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return JSON.stringify(value, (_key, item) => (typeof item === 'bigint' ? String(item) : item));
  }
}

/** Undefined when `text` is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Text stays as it is; any other value becomes compact JSON. */
export const asText = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value));

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => nestsDeeperThan(item, levels - 1));
}

/** JSON on one line, with a space after each comma and colon. That is how models saw it in training. */
export const spacedJson = (value: Json): string =>
  // Only the indentation has real line breaks: those in a string are escaped.
  JSON.stringify(value, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
