/** What a person types for one of a tool's arguments, and the value that it stands for. */
import { type Json, parseJson } from '../../../src/definitions/json.ts';
import { isDraft } from '../form/draft.ts';

/** The types that a schema allows besides null, in any of its branches. Empty when it does not say. */
export function typesOf(schema: unknown): string[] {
  const types = branchesOf(schema).flatMap(({ type }) => type ?? []);
  return [...new Set(types.map(String))].filter((type) => type !== 'null');
}

function branchesOf(schema: unknown): Record<string, unknown>[] {
  if (!isDraft(schema)) return [];
  return [schema, ...[schema.anyOf, schema.oneOf, schema.allOf].flat().flatMap(branchesOf)];
}

const itemsOf = (schema: unknown): object => ({ anyOf: branchesOf(schema).map(({ items }) => items) });

/** Whether its values can be given as plain text, one on each line. */
export const takesLines = (schema: unknown): boolean =>
  typesOf(schema).includes('array') &&
  ![...typesOf(schema), ...typesOf(itemsOf(schema))].includes('object') &&
  !typesOf(itemsOf(schema)).includes('array');

/** A list may be given as JSON, as lines, or as its one value. What does not fit is left for the server to refuse. */
export function valueOfText(text: string, schema: unknown): Json {
  const types = typesOf(schema);
  const json = parseJson(text);
  if (types.includes('array')) {
    if (Array.isArray(json) || text.trimStart().startsWith('[')) return json ?? text;
    const lines = text.split('\n').flatMap((line) => line.trim() || []);
    if (lines.length > 1 || types.length === 1)
      return lines.map((line) => valueOfText(line, itemsOf(schema)));
  }
  // An Enter after a single line was meant to send it, and is no part of an id or a name.
  const plain = text.replace(/^([^\n]+)\n+$/, '$1');
  if (!types.includes('string')) return json === undefined ? plain : json;
  return typeof json === 'string' && types.length > 1 ? json : plain;
}

/** The one item of a list of objects may be given without its brackets. */
export const valueOfJson = (json: unknown, schema: unknown): unknown =>
  isDraft(json) && typesOf(schema).join() === 'array' ? [json] : json;
