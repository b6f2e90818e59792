/**
 * What a model is told of an input or an answer that does not fit. A small model copies whatever it is shown, so
 * this names the arguments and never quotes a schema.
 */
import { describePath } from '../definitions/errors.ts';
import { isObject, type Json, own, writeJson } from '../definitions/json.ts';
import { clip, listNames, quote } from '../definitions/text.ts';
import type { JsonSchema } from '../definitions/values.ts';
import type { Fault } from './reply/reading.ts';
import { Shape } from './shape.ts';
import { findUnnamed } from './unnamed.ts';

export const IS_SCHEMA = 'you wrote its schema, and not the values that the request calls for';

export const REPEATS_FEEDBACK: Fault = {
  fault: 'You repeated a note that was meant for you. Go back to the request, and meet it.',
};

/** A sentence that lists the keys of an object, called `noun`. Empty if the schema names none. */
export function nameKeys(schema: JsonSchema, noun: 'arguments' | 'fields'): string {
  const { propertyNames, required, hasAlternatives } = Shape.of(schema);
  const names = [...new Set([...propertyNames, ...required])].map((name) =>
    hasAlternatives || required.includes(name) ? name : `${name} (optional)`,
  );
  return names.length > 0 ? ` Its ${noun} are: ${listNames(names)}.` : '';
}

/** Says which arguments the schema does not name, if there are any. */
export function unnamedFault(input: Json, schema: JsonSchema): string | undefined {
  const found = findUnnamed(input, schema);
  if (!found) return undefined;
  const { path, keys, named } = found;
  const written = listNames(keys.map((key) => quote(key, 80)));
  if (path.length === 0)
    return named.length > 0
      ? `it has no argument ${written}`
      : `it takes no arguments, so leave out ${written}`;
  const choice = named.length > 0 ? `only ${listNames(named)}` : 'nor any other';
  return `"${clip(describePath(path), 200)}" has no field ${written}, ${choice}`;
}

/** Whether `value` is a copy of `schema`, whole or nearly, or of its `properties`. */
export function isOwnSchema(value: Json, schema: JsonSchema): boolean {
  if (!isObject(value) || Object.keys(value).length === 0) return false;
  if (writeJson(value) === writeJson(schema)) return true;
  const { properties } = schema;
  if (!isObject(properties)) return false;
  const describes = ([name, given]: [string, Json]): boolean => {
    const wanted = own(properties, name);
    return (
      isObject(given) &&
      isObject(wanted) &&
      given.type !== 'object' &&
      given.type !== undefined &&
      given.type === wanted.type
    );
  };
  if (value.type === 'object' && isObject(value.properties) && !own(properties, 'properties')) {
    return Object.entries(value.properties).every(
      ([name, given]) => own(properties, name) && isObject(given),
    );
  }
  return Object.entries(value).every(describes);
}

/** So many words in a row are a quotation, and no chance. */
const RUN_WORDS = 4;
const LEAST_SHARE_QUOTED = 0.75;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];

/** Whether `answer` says next to nothing but what `feedback` said. */
export function repeats(answer: string, feedback: string): boolean {
  if (answer.length > 2 * feedback.length) return false;
  const [words, told] = [wordsOf(answer), wordsOf(feedback)];
  const length = Math.min(RUN_WORDS, told.length);
  const runAt = (text: string[], start: number): string => text.slice(start, start + length).join(' ');
  const runs = new Set(told.slice(length - 1).map((_, start) => runAt(told, start)));
  const quoted = new Set<number>();
  for (let start = 0; start + length <= words.length; start++) {
    if (!runs.has(runAt(words, start))) continue;
    for (let index = start; index < start + length; index++) quoted.add(index);
  }
  return quoted.size > 0 && quoted.size >= LEAST_SHARE_QUOTED * words.length;
}
