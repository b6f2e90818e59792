/**
 * A JSON Schema in the narrow dialect that node-llama-cpp reads. That has no optional property, `anyOf` or
 * `allOf`, few references and formats, and takes whatever it does not know for null. What is lost here is still
 * checked, against the tool's own schema, before a call is made.
 */
import { isObject, type Json, type JsonObject, own } from '../../definitions/json.ts';
import type { JsonSchema } from '../../definitions/values.ts';

/** Below this depth any JSON is allowed, which also ends a schema that refers to itself. */
const DEEPEST = 4;
/** References and branches followed for one value. */
const MOST_STEPS = 8;

const ANY_OBJECT = { type: 'object', additionalProperties: true };
const ANY = { oneOf: [{ type: ['string', 'number', 'boolean', 'null'] }, { type: 'array' }, ANY_OBJECT] };

interface Place {
  root: JsonSchema;
  depth: number;
  steps: number;
}

const asObject = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
const asList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
const inside = ({ root, depth }: Place): Place => ({ root, depth: depth + 1, steps: 0 });
const further = (place: Place): Place => ({ ...place, steps: place.steps + 1 });

export const narrowSchema = (root: JsonSchema): JsonObject => narrow(root, { root, depth: 0, steps: 0 });

function narrow(written: Json | undefined, place: Place): JsonObject {
  if (place.depth > DEEPEST || place.steps > MOST_STEPS) return ANY;
  const { description, nullable, ...schema } = flatten(written, place);
  const forms = [...formsOf(schema, place), ...(nullable === true ? [{ type: 'null' }] : [])];
  return { ...oneOf(forms), ...(typeof description === 'string' && { description }) };
}

const oneOf = (forms: JsonObject[]): JsonObject => (forms.length > 1 ? { oneOf: forms } : (forms[0] ?? ANY));

function formsOf({ anyOf, oneOf: exclusive, ...schema }: JsonObject, place: Place): JsonObject[] {
  const branches = asList(anyOf ?? exclusive);
  if (branches.length > 0)
    return branches.map((branch) => narrow({ allOf: [schema, branch] }, further(place)));
  const choices = schema.const === undefined ? asList(schema.enum) : [schema.const];
  if (choices.length > 0 && choices.every((choice) => choice === null || typeof choice !== 'object'))
    return [{ enum: choices }];

  const types = [schema.type ?? (schema.properties ? 'object' : schema.items ? 'array' : [])].flat();
  return types.map((type): JsonObject => {
    if (type === 'object') return objectForm(schema, place);
    return type === 'array' ? { type, items: narrow(schema.items, inside(place)) } : { type };
  });
}

function objectForm({ properties, required, additionalProperties }: JsonObject, place: Place): JsonObject {
  const needed = asList(required).map(String);
  const names = [...new Set([...Object.keys(asObject(properties)), ...needed])];
  if (names.length === 0 && (additionalProperties ?? !properties))
    return { type: 'object', additionalProperties: narrow(additionalProperties, inside(place)) };

  const entries = names.map((name) => {
    const schema = narrow(own(asObject(properties), name), inside(place));
    return [name, needed.includes(name) ? schema : optional(schema)];
  });
  return { type: 'object', properties: Object.fromEntries(entries) };
}

function optional({ description = '', ...schema }: JsonObject): JsonObject {
  return {
    oneOf: [schema, { type: 'null' }],
    description: `${description} Optional: null leaves it out.`.trim(),
  };
}

/** One schema, with what its `$ref` and its `allOf` say. */
function flatten(written: Json | undefined, place: Place): JsonObject {
  if (!isObject(written) || place.steps > MOST_STEPS) return {};
  const { $ref, allOf, ...rest } = written;
  const parts = [typeof $ref === 'string' ? resolve($ref, place.root) : undefined, ...asList(allOf)];
  return [...parts.map((part) => flatten(part, further(place))), rest].reduce(combine);
}

function combine(first: JsonObject, second: JsonObject): JsonObject {
  const both = { ...first, ...second };
  if (both.properties) both.properties = { ...asObject(first.properties), ...asObject(second.properties) };
  if (both.required) both.required = [...asList(first.required), ...asList(second.required)];
  return both;
}

function resolve(reference: string, root: JsonSchema): Json | undefined {
  const [start, ...keys] = reference.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  return start === '#' ? keys.reduce<Json | undefined>((at, key) => own(asObject(at), key), root) : undefined;
}
