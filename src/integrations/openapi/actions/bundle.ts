/** Puts a schema and all that it refers to into one. */

import { isObject, type Json, type JsonObject } from '../../../definitions/json.ts';
import { listIn, objectIn } from '../../../definitions/json-parts.ts';
import type { JsonSchema } from '../../../definitions/values.ts';
import { claim } from '../../unique-names.ts';
import { mapSubschemas } from './dialect.ts';

/** Plain JSON Schema, whose references are still the document's. */
export interface Converted {
  schema: Json;
  /** One for each use. */
  references: string[];
  chars: number;
}

export interface Reached extends Converted {
  uses: number;
  /** How many references lie between the root and it. */
  distance: number;
}

/** A schema this short is repeated at each use, which is easier on a model than a reference. */
const SHORT_CHARS = 200;
const DEEPEST_INLINE = 6;
const ANNOTATION = /^(?:title|description|default|examples|deprecated)$/;

/**
 * What is used once, or is short, is written in place. The rest, and so every cycle, goes under `$defs`.
 * A reference that is not in `reached` accepts any value.
 */
export function bundle(root: JsonObject, reached: Map<string, Reached>): JsonSchema {
  const names = definitionNames(reached);
  const loops = loopsIn(reached);
  const placeTarget = (reference: string): Json =>
    place(reached.get(reference)?.schema ?? {}, loops.get(reference));

  function place(schema: Json, looping: string[] = []): Json {
    if (!isObject(schema)) return schema;
    const placed = mapSubschemas(schema, (each, keyword) =>
      place(each, keyword.endsWith('Of') ? looping : []),
    );
    const { $ref, ...beside }: JsonObject = { ...schema, ...placed };
    if (typeof $ref !== 'string' || !reached.has($ref) || looping.includes($ref)) return beside;
    const name = names.get($ref);
    return name ? { $ref: `#/$defs/${name}`, ...beside } : merge(placeTarget($ref), beside);
  }

  const definitions = [...names].map(([reference, name]) => [name, placeTarget(reference)]);
  return { ...objectIn(place(root)), ...(names.size > 0 && { $defs: Object.fromEntries(definitions) }) };
}

function definitionNames(reached: Map<string, Reached>): Map<string, string> {
  const taken = new Set<string>();
  const names = new Map<string, string>();
  for (const [reference, { uses, distance, chars, references }] of reached) {
    const isShort = references.length === 0 && chars <= SHORT_CHARS;
    if (isShort || (uses === 1 && distance <= DEEPEST_INLINE)) continue;
    const lastKey = reference.slice(reference.lastIndexOf('/') + 1);
    names.set(reference, claim(lastKey.replace(/[^\w.-]/g, '_').replace(/^(?:_|$)/, 'Schema'), taken));
  }
  return names;
}

/**
 * "A pet is a cat or a dog, and a cat is a pet" would send a validator round for ever on one value.
 * Gives, for each schema, those of its references that close such a loop.
 */
function loopsIn(reached: Map<string, Reached>): Map<string, string[]> {
  const loops = new Map<string, string[]>();
  const open = new Set<string>();

  function visit(reference: string): void {
    if (loops.has(reference) || open.has(reference)) return;
    open.add(reference);
    const next = referencesForSameValue(reached.get(reference)?.schema);
    const closing = next.filter((each) => open.has(each));
    next.forEach(visit);
    open.delete(reference);
    loops.set(reference, closing);
  }

  for (const reference of reached.keys()) visit(reference);
  return loops;
}

function referencesForSameValue(schema: Json | undefined): string[] {
  const { $ref, allOf, anyOf } = objectIn(schema);
  const nested = [...listIn(allOf), ...listIn(anyOf)].flatMap(referencesForSameValue);
  return typeof $ref === 'string' ? [$ref, ...nested] : nested;
}

function merge(target: Json, beside: JsonObject): Json {
  if (isObject(target) && Object.keys(beside).every((key) => ANNOTATION.test(key)))
    return { ...target, ...beside };
  return { ...beside, allOf: [target, ...listIn(beside.allOf)] };
}
