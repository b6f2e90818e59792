/** Gemini refuses an array without `items`, and a `required` name that is no property. */
import { parametersOf } from '../../../agent/model.ts';
import { isObject, type Json, type JsonObject, own, writeJson } from '../../../definitions/json.ts';
import { listIn, objectIn } from '../../../definitions/json-parts.ts';
import type { SendRequest } from '../model.ts';
import { mapSchema } from './map-schema.ts';

/** This changes only what the model is shown. A call is still checked against the tool's own schema. */
export const withCompleteSchemas =
  (sendRequest: SendRequest): SendRequest =>
  (request, listener) => {
    const complete = (schema: JsonObject): JsonObject => withRequiredProperties(withItems(schema));
    const tools = request.tools.map((tool) =>
      tool.input ? { ...tool, input: mapSchema(parametersOf(tool), complete) } : tool,
    );
    return sendRequest({ ...request, tools }, listener);
  };

const allows = ({ type }: JsonObject, wanted: string): boolean => [type].flat().includes(wanted);

function withItems(schema: JsonObject): JsonObject {
  if (!allows(schema, 'array')) return schema;
  const { type, items, prefixItems, ...rest } = schema;
  // Gemini has no tuples, so each item may be like any of a tuple's.
  const array = { items: anyOf([prefixItems, items].flat().filter((kind) => isObject(kind))) };
  const types = [type ?? []].flat();
  if (types.filter((each) => each !== 'null').length === 1)
    return { ...rest, type: type ?? 'array', ...array };
  // With several types, `items` has to stand beside the array's alone.
  return { ...rest, anyOf: types.map((each) => ({ type: each, ...(each === 'array' && array) })) };
}

function anyOf(schemas: Json[]): Json {
  const distinct = [...new Map(schemas.map((schema) => [writeJson(schema), schema])).values()];
  return distinct.length > 1 ? { anyOf: distinct } : (distinct[0] ?? {});
}

function withRequiredProperties(schema: JsonObject): JsonObject {
  const { required, ...rest } = schema;
  const properties = objectIn(schema.properties);
  const missing = listIn(required).filter((name) => !own(properties, String(name)));
  if (missing.length === 0) return schema;
  // A branch that only lists what is required has no place for properties.
  if (!allows(schema, 'object') && !schema.properties) return rest;
  const added = missing.map((name) => [name, objectIn(schema.additionalProperties)]);
  return { ...schema, properties: { ...properties, ...Object.fromEntries(added) } };
}
