/** The little of JSON Schema that the app shows as a form. Anything more is edited as JSON. */
import { isDraft } from '../form/draft.ts';

export interface Property {
  type?: unknown;
  description?: string;
  enum?: unknown[];
}

export interface Argument extends Property {
  name: string;
  required: boolean;
}

export const SIMPLE_TYPES = {
  string: 'Text',
  number: 'Number',
  integer: 'Whole number',
  boolean: 'Yes or no',
} as const;

export function argumentsOf(schema: unknown): Argument[] {
  if (!isDraft(schema) || !isDraft(schema.properties)) return [];
  const required = Array.isArray(schema.required) ? schema.required : [];
  return Object.entries(schema.properties).map(([name, property]) => ({
    ...(isDraft(property) && property),
    name,
    required: required.includes(name),
  }));
}

export function schemaOf(all: Argument[]): object {
  const required = all.filter((each) => each.required).map(({ name }) => name);
  const properties = all.map(({ name, type, description }) => [
    name,
    { type, ...(description && { description }) },
  ]);
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
  };
}

const hasOnly = (value: object, ...keys: string[]): boolean =>
  Object.keys(value).every((key) => keys.includes(key));

/** Whether the schema can be edited as a list of arguments without losing any of it. */
export const isSimple = (schema: unknown): boolean =>
  isDraft(schema) &&
  hasOnly(schema, 'type', 'properties', 'required') &&
  Object.values(schema.properties ?? {}).every(
    (property) =>
      isDraft(property) && hasOnly(property, 'type', 'description') && String(property.type) in SIMPLE_TYPES,
  );
