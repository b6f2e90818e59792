/** Tools as the runtime's own function calling takes them, and its calls as the tools take them. */
import type { ChatModelFunctions, GbnfJsonSchema } from 'node-llama-cpp';
import { parametersOf, type ToolSpec } from '../../agent/model.ts';
import { Shape } from '../../agent/shape.ts';
import { isObject, type Json, toJson } from '../../definitions/json.ts';
import { narrowSchema } from './narrow-schema.ts';

/** Undefined when there are none. */
export function functionsOf(tools: readonly ToolSpec[]): ChatModelFunctions | undefined {
  const functions = tools.map((tool) => {
    const schema = narrowSchema(tool.input ? { type: 'object', ...tool.input } : parametersOf(tool));
    const takesNothing = isObject(schema.properties) && Object.keys(schema.properties).length === 0;
    const params = takesNothing ? undefined : (schema as GbnfJsonSchema);
    return [tool.name, { description: tool.description, params }];
  });
  return functions.length > 0 ? Object.fromEntries(functions) : undefined;
}

/** The arguments of a call as JSON text. */
export function inputOf(tool: ToolSpec | undefined, params: unknown): string {
  const value = toJson(params ?? {});
  return JSON.stringify(tool?.input ? withoutSkipped(value, Shape.of(tool.input)) : value);
}

/** The runtime makes the model write every argument, so there null stands for one that is left out. */
function withoutSkipped(value: Json, shape: Shape): Json {
  if (Array.isArray(value)) return value.map((item) => withoutSkipped(item, shape.items));
  if (!isObject(value)) return value;
  const meansNull = (name: string): boolean => {
    const { types } = shape.property(name);
    const isOptional = shape.propertyNames.includes(name) && !shape.required.includes(name);
    return !isOptional && (types.size === 0 || types.has('null'));
  };
  const given = Object.entries(value).filter(([name, item]) => item !== null || meansNull(name));
  return Object.fromEntries(given.map(([name, item]) => [name, withoutSkipped(item, shape.property(name))]));
}
