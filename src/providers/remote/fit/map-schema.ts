import { isObject, type Json, type JsonObject, mapValues } from '../../../definitions/json.ts';

/** The keywords that hold a schema or a list of them, and those that hold schemas by name. The rest hold data. */
const SCHEMAS = new Set([
  ...['items', 'prefixItems', 'additionalItems', 'contains', 'additionalProperties'],
  ...['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else'],
]);
const NAMED_SCHEMAS = new Set(['properties', 'patternProperties', '$defs', 'definitions']);

/** A copy of `schema` in which `change` has been applied to every schema, the innermost first. */
export function mapSchema(schema: JsonObject, change: (schema: JsonObject) => JsonObject): JsonObject {
  const inner = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(inner);
    return isObject(value) ? mapSchema(value, change) : value;
  };
  return change(
    mapValues(schema, (value, keyword) => {
      if (SCHEMAS.has(keyword)) return inner(value);
      return NAMED_SCHEMAS.has(keyword) && isObject(value) ? mapValues(value, inner) : value;
    }),
  );
}
