/** What a schema says of an object's fields, with its references and its branches taken together. */

import { isObject, type Json, type JsonObject } from '../../../definitions/json.ts';
import { listIn, objectIn } from '../../../definitions/json-parts.ts';
import type { Document } from '../document/document.ts';

export interface Outline {
  properties: Map<string, Json>;
  required: Set<string>;
  /** The schema of any other field, if the document says that there may be others. */
  others: Json | undefined;
}

const MOST_BRANCHES = 1000;

/** `schema` and all that it includes through `$ref` and `allOf`. */
export function partsOf(schema: Json | undefined, document: Document): JsonObject[] {
  const parts = new Set<JsonObject>();

  function add(part: Json | undefined): void {
    if (!isObject(part) || parts.has(part)) return;
    parts.add(part);
    if (typeof part.$ref === 'string') add(document.target(part.$ref));
    listIn(part.allOf).forEach(add);
  }

  add(schema);
  return [...parts];
}

/** Undefined unless every value that fits `schema` is an object. */
export function outlineOf(schema: Json | undefined, document: Document): Outline | undefined {
  let branchesLeft = MOST_BRANCHES;

  /** A branch often includes the schema that it is a branch of, which `above` keeps from counting twice. */
  function describe(
    source: Json | undefined,
    above: JsonObject[],
    isObjectAbove: boolean,
  ): Outline | undefined {
    const parts = partsOf(source, document).filter((part) => !above.includes(part));
    if (branchesLeft-- <= 0 || parts.some(allowsOtherTypes)) return undefined;
    const saysObject =
      isObjectAbove || parts.some((part) => part.type ?? part.properties ?? part.additionalProperties);
    const groups = parts.flatMap(({ oneOf, anyOf }) => [listIn(oneOf), listIn(anyOf)]);
    const choices = groups
      .map((group) => group.filter((branch) => objectIn(branch).type !== 'null'))
      .filter((group) => group.length > 0)
      .map((group) => group.map((branch) => describe(branch, [...above, ...parts], saysObject)));
    if (!choices.every(areAllObjects) || (!saysObject && choices.length === 0)) return undefined;
    return combine([...parts.map(ownOutline), ...choices.map((group) => combine(group, 'anyOf'))], 'allOf');
  }

  return describe(schema, [], false);
}

const areAllObjects = (group: (Outline | undefined)[]): group is Outline[] => !group.includes(undefined);

const allowsOtherTypes = ({ type, items, enum: choices }: JsonObject): boolean =>
  type
    ? [type].flat().some((each) => each !== 'object' && (each ?? 'null') !== 'null')
    : Boolean(items ?? choices);

const ownOutline = (schema: JsonObject): Outline => ({
  properties: new Map(Object.entries(objectIn(schema.properties))),
  required: new Set(listIn(schema.required).map(String)),
  others: schema.patternProperties ? true : schema.additionalProperties || undefined,
});

/** With `anyOf`, a field is required only if every branch requires it. */
function combine(outlines: Outline[], how: 'allOf' | 'anyOf'): Outline {
  const schemas = new Map<string, Set<Json>>();
  for (const [name, schema] of outlines.flatMap(({ properties }) => [...properties])) {
    schemas.set(name, (schemas.get(name) ?? new Set<Json>()).add(schema));
  }
  const asOne = ([first = {}, ...more]: Set<Json>): Json =>
    more.length > 0 ? { [how]: [first, ...more] } : first;
  const required = outlines
    .flatMap((outline) => [...outline.required])
    .filter((name) => how === 'allOf' || outlines.every((outline) => outline.required.has(name)));
  return {
    properties: new Map([...schemas].map(([name, all]) => [name, asOne(all)])),
    required: new Set(required),
    others: outlines.find(({ others }) => others)?.others,
  };
}
