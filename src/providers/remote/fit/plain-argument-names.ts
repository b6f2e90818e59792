/** Claude refuses a whole request for one argument with a name such as `filter[status]` or `$top`. */

import { Shape } from '../../../agent/shape.ts';
import { isObject, type Json, type JsonObject, parseJson, writeJson } from '../../../definitions/json.ts';
import { objectIn, textIn } from '../../../definitions/json-parts.ts';
import type { JsonSchema, NativeCall } from '../../../definitions/values.ts';
import type { SendRequest } from '../model.ts';
import { mapSchema } from './map-schema.ts';

const LONGEST_NAME = 64;
const PLAIN_NAME = /^[\w.-]{1,64}$/;

/** The model sees an alias for each such name. Tools, checks and the history see only the real one. */
export const withPlainArgumentNames =
  (sendRequest: SendRequest): SendRequest =>
  async (request, listener) => {
    const byTool = new Map(request.tools.map(({ name, input }) => [name, input && Aliases.of(input)]));
    const tools = request.tools.map((tool) => ({
      ...tool,
      input: byTool.get(tool.name)?.schema ?? tool.input,
    }));
    const toModel = (call: NativeCall): NativeCall => byTool.get(call.tool)?.toModel(call) ?? call;
    const messages = request.messages.map((message) =>
      message.role === 'assistant' && message.calls
        ? { ...message, calls: message.calls.map(toModel) }
        : message,
    );
    const end = await sendRequest({ ...request, tools, messages }, listener);
    return { ...end, calls: end.calls.map((call) => byTool.get(call.tool)?.fromModel(call) ?? call) };
  };

/** The aliases of one tool's arguments, at any depth. */
class Aliases {
  /** The tool's schema, with the aliases in it. */
  readonly schema: JsonSchema;
  readonly #realSchema: JsonSchema;
  readonly #byName: Map<string, string>;

  /** Undefined for a schema that needs none. */
  static of(schema: JsonSchema): Aliases | undefined {
    const names = new Set<string>();
    mapSchema(schema, (each) => {
      for (const name of Object.keys(objectIn(each.properties))) names.add(name);
      return each;
    });
    const refused = [...names].filter((name) => !PLAIN_NAME.test(name));
    if (refused.length === 0) return undefined;
    return new Aliases(schema, new Map(refused.map((name) => [name, claimAlias(name, names)])));
  }

  private constructor(schema: JsonSchema, byName: Map<string, string>) {
    this.#realSchema = schema;
    this.#byName = byName;
    this.schema = mapSchema(schema, (each) => this.#inSchema(each));
  }

  toModel(call: NativeCall): NativeCall {
    return renameArguments(call, this.#realSchema, this.#byName);
  }

  fromModel(call: NativeCall): NativeCall {
    const byAlias = new Map([...this.#byName].map(([name, alias]) => [alias, name]));
    return renameArguments(call, this.schema, byAlias);
  }

  #inSchema(schema: JsonObject): JsonObject {
    const aliasOf = (name: Json): string => this.#byName.get(String(name)) ?? String(name);
    const { properties, required, $ref } = schema;
    const entries = Object.entries(objectIn(properties)).map(([name, property]) => {
      if (!this.#byName.has(name)) return [name, property];
      // An alias may keep little of a name, and other descriptions still use the name.
      const description = `Stands for "${name}". ${textIn(objectIn(property).description)}`.trim();
      return [aliasOf(name), { ...objectIn(property), description }];
    });
    return {
      ...schema,
      ...(isObject(properties) && { properties: Object.fromEntries(entries) }),
      ...(Array.isArray(required) && { required: required.map(aliasOf) }),
      ...(typeof $ref === 'string' && { $ref: $ref.replace(/(?<=\/properties\/)[^/]+/g, aliasOf) }),
    };
  }
}

/** Gives a plain name that is not among `taken`, and adds it to them. */
function claimAlias(name: string, taken: Set<string>): string {
  const words = name.split(/[^\w.-]+/).filter(Boolean);
  const stem = words.join('_') || 'argument';
  let alias = stem.slice(0, LONGEST_NAME);
  for (let number = 2; taken.has(alias); number++) {
    const suffix = `_${number}`;
    alias = stem.slice(0, LONGEST_NAME - suffix.length) + suffix;
  }
  taken.add(alias);
  return alias;
}

function renameArguments(call: NativeCall, schema: JsonSchema, names: Map<string, string>): NativeCall {
  const input = parseJson(call.input);
  return isObject(input) ? { ...call, input: writeJson(renamed(input, Shape.of(schema), names)) } : call;
}

/** Only a key that the schema names at that place is changed: the keys of a free-form object are data. */
function renamed(value: Json, shape: Shape, names: Map<string, string>): Json {
  if (shape.types.size === 0) return value;
  if (Array.isArray(value)) return value.map((item) => renamed(item, shape.items, names));
  if (!isObject(value)) return value;
  const declared = shape.propertyNames;
  const entries = Object.entries(value).map(([key, item]) => {
    const other = declared.includes(key) ? names.get(key) : undefined;
    // A call that has both names keeps both, so that neither value is lost in silence.
    const newKey = other === undefined || Object.hasOwn(value, other) ? key : other;
    return [newKey, renamed(item, shape.property(key), names)];
  });
  return Object.fromEntries(entries);
}
