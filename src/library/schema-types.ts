import type { Json } from '../definitions/json.ts';
import type { StandardSchema } from '../definitions/values.ts';

/** The type of what a tool's `run` is given, from its `input`. */
export type InputOf<Schema> = Schema extends undefined
  ? string
  : Schema extends StandardSchema<infer Output>
    ? Output
    : Schema extends { properties: unknown }
      ? ObjectOf<Schema>
      : Record<string, Json>;

interface Scalars {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
}

/** Covers the common keywords of JSON Schema. Anything else is any JSON. */
type ValueOf<Schema> = Schema extends { enum: readonly (infer Choice)[] }
  ? Choice
  : Schema extends { type: infer Name extends keyof Scalars }
    ? Scalars[Name]
    : Schema extends { type: 'array'; items: infer Item }
      ? ValueOf<Item>[]
      : Schema extends { properties: unknown }
        ? ObjectOf<Schema>
        : Json;

type RequiredIn<Schema> = Schema extends { required: readonly (infer Name)[] } ? Name : never;

type ObjectOf<Schema extends { properties: unknown }, Properties = Schema['properties']> = {
  [Name in keyof Properties & RequiredIn<Schema>]: ValueOf<Properties[Name]>;
} & { [Name in Exclude<keyof Properties, RequiredIn<Schema>>]?: ValueOf<Properties[Name]> };
