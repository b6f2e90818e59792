/** Turns the schemas of every version of OpenAPI into plain JSON Schema. */

import {
  isObject,
  type Json,
  type JsonObject,
  mapValues,
  own,
  parseJson,
  writeJson,
} from '../../../definitions/json.ts';
import { listIn } from '../../../definitions/json-parts.ts';
import { isLongNumber, isNumeric } from '../../../definitions/numbers.ts';
import { regexFault } from '../../../definitions/values.ts';

const TYPES = new Set<Json>(['string', 'number', 'integer', 'boolean', 'array', 'object', 'null']);
/** JavaScript accepts these, and takes them for other things than their authors meant. */
const FOREIGN_PATTERN = /\\[pP]\{|\\[AzZQh]|\[:\w+:\]/;

const isText = (value: Json): boolean => typeof value === 'string';
const isCount = (value: Json): boolean => Number.isInteger(value) && Number(value) >= 0;
const isBound = (value: Json): boolean => Number.isFinite(value) || isLongNumber(value);
const isPattern = (value: Json): boolean =>
  typeof value === 'string' && !FOREIGN_PATTERN.test(value) && !regexFault(value);

/** The keywords that are kept, each only with a value that a validator accepts. The API still checks the rest. */
const PLAIN: Record<string, (value: Json) => boolean> = {
  $ref: isText,
  title: isText,
  description: isText,
  format: isText,
  contentMediaType: isText,
  contentEncoding: isText,
  pattern: isPattern,
  const: () => true,
  default: () => true,
  deprecated: (value) => value === true,
  uniqueItems: (value) => value === true,
  minimum: isBound,
  maximum: isBound,
  exclusiveMinimum: isBound,
  exclusiveMaximum: isBound,
  // A validator would refuse 19.99 as a multiple of 0.01.
  multipleOf: (value) => isCount(value) && value !== 0,
  minLength: isCount,
  maxLength: isCount,
  minItems: isCount,
  maxItems: isCount,
  minProperties: isCount,
  maxProperties: isCount,
};

const EXCLUSIVE_BOUNDS = { minimum: 'exclusiveMinimum', maximum: 'exclusiveMaximum' };
const ONE_SCHEMA = ['items', 'additionalProperties', 'propertyNames', 'contains'];
const LIST_OF_SCHEMAS = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
const NAMED_SCHEMAS = ['properties', 'patternProperties'];

/** The keywords of `schema` that hold schemas, with each of those changed. */
export function mapSubschemas(
  schema: JsonObject,
  change: (subschema: Json, keyword: string) => Json,
): JsonObject {
  const changed: JsonObject = {};
  for (const [key, value] of Object.entries(schema)) {
    if (ONE_SCHEMA.includes(key) && !Array.isArray(value)) changed[key] = change(value, key);
    if (NAMED_SCHEMAS.includes(key) && isObject(value))
      changed[key] = mapValues(value, (item) => change(item, key));
    if (LIST_OF_SCHEMAS.includes(key) && Array.isArray(value) && value.length > 0) {
      changed[key] = value.map((item) => change(item, key));
    }
  }
  return changed;
}

/** `subschemas` have been converted already. */
export function plainSchema(source: JsonObject, subschemas: JsonObject): JsonObject {
  const kept = Object.entries(source)
    .map(withNumber)
    .filter(([key, value]) => own(PLAIN, key)?.(value));
  const schema = { ...typeOf(source), ...Object.fromEntries(kept), ...withoutOneOf(subschemas) };
  if (isObject(schema.patternProperties) && !Object.keys(schema.patternProperties).every(isPattern)) {
    delete schema.patternProperties;
    delete schema.additionalProperties;
  }
  for (const [bound, exclusive] of Object.entries(EXCLUSIVE_BOUNDS)) {
    if (source[exclusive] !== true || schema[bound] === undefined) continue;
    schema[exclusive] = schema[bound];
    delete schema[bound];
  }
  const choices = choicesOf(source);
  if (choices.length > 0) schema.enum = choices;
  const example = source.example ?? listIn(source.examples)[0];
  if (example !== undefined && typeof example !== 'object') schema.examples = [example];
  return source.nullable === true || source['x-nullable'] === true ? orNull(schema) : schema;
}

/** Some generators write a bound as text. */
function withNumber([key, value]: [string, Json]): [string, Json] {
  const isBoundAsText = typeof value === 'string' && /^(?:min|max|exclusive)/.test(key);
  return [key, isBoundAsText ? (parseJson(value) ?? value) : value];
}

function typeOf({ type = null }: JsonObject): JsonObject {
  if (type === 'file') return { type: 'string', format: 'binary' };
  // In a list of types, YAML reads null without quotes as no value.
  const types = Array.isArray(type) ? [...new Set(type.map((each) => each ?? 'null'))] : [type];
  if (types.length === 0 || !types.every((each) => TYPES.has(each))) return {};
  return { type: Array.isArray(type) ? types : type };
}

function choicesOf({ type, enum: listed }: JsonObject): Json[] {
  // Without quotes, YAML reads 08 as 8 and 1.0 as 1, so the text that was meant is lost.
  if (type === 'string' && listIn(listed).some(isNumeric)) return [];
  const choices = listIn(listed).map((choice) =>
    type === 'string' && typeof choice === 'boolean' ? String(choice) : choice,
  );
  return [...new Map(choices.map((choice) => [writeJson(choice), choice])).values()];
}

/** The branches of a real `oneOf` often overlap, and are told apart by a discriminator that validators ignore. */
function withoutOneOf({ oneOf, ...rest }: JsonObject): JsonObject {
  if (!oneOf) return rest;
  return rest.anyOf
    ? { ...rest, allOf: [...listIn(rest.allOf), { anyOf: oneOf }] }
    : { ...rest, anyOf: oneOf };
}

function orNull(schema: JsonObject): JsonObject {
  const { description, ...rest } = schema;
  if (schema.$ref || schema.allOf || schema.anyOf || schema.const !== undefined) {
    return { ...(description && { description }), anyOf: [rest, { type: 'null' }] };
  }
  return {
    ...schema,
    ...(schema.type && { type: [...new Set([schema.type, 'null'].flat())] }),
    ...(schema.enum && { enum: [...new Set([...listIn(schema.enum), null])] }),
  };
}
