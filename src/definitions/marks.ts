/** A schema can carry a mark that says what its value is for. `markedIn` then finds every such value in a definition. */
import * as z from 'zod';
import type { Path } from './errors.ts';
import { isObject } from './json.ts';
import type { ReferenceRole } from './references.ts';

export type Mark = {
  /** The value is the name of something else that is defined. */
  reference?: ReferenceRole;
  /** The marked schema is that of a record's keys. The path is then that of the value under the key. */
  isKey?: true;
  simulation?: true;
  /** The server stores the value, and never shows it again. */
  secret?: true;
};

export interface Marked {
  mark: Mark;
  path: Path;
  value: unknown;
}

const marks = z.registry<Mark>();

/** This marks the very schema that it is given, so do not give it one that is shared. */
export function marked<Schema extends z.ZodType>(schema: Schema, mark: Mark): Schema {
  marks.add(schema as z.ZodType, mark);
  return schema;
}

/** In the order of the schema. `value` need not be valid: a part of the wrong type is passed over. */
export const markedIn = (schema: z.ZodType, value: unknown): Marked[] => finderFor(schema)?.(value, []) ?? [];

type Schema = z.core.$ZodType;
type Finder = (value: unknown, path: Path) => Marked[];

/** A schema with no mark inside has no finder, so that large parts of a definition are never walked. */
const finders = new WeakMap<Schema, Finder | undefined>();

function finderFor(schema: Schema): Finder | undefined {
  if (finders.has(schema)) return finders.get(schema);
  // A schema that holds itself gets this stand-in while its own finder is being made.
  finders.set(schema, (value, path) => finders.get(schema)?.(value, path) ?? []);
  const mark = marks.get(schema);
  const parts = innerFinders(schema).filter((part) => part !== undefined);
  if (mark) parts.unshift((value, path) => [{ mark, path, value }]);
  const finder: Finder = (value, path) =>
    value === undefined ? [] : parts.flatMap((part) => part(value, path));
  finders.set(schema, parts.length > 0 ? finder : undefined);
  return finders.get(schema);
}

function innerFinders(schema: Schema): (Finder | undefined)[] {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case 'object':
      return Object.entries(def.shape).map(([key, inner]) =>
        finderBelow(inner, (value) => (isObject(value) ? [[key, value[key]]] : [])),
      );
    case 'array':
      return [finderBelow(def.element, (value) => (Array.isArray(value) ? [...value.entries()] : []))];
    case 'record':
      return [
        finderBelow(def.keyType, (value) => entriesOf(value).map(([key]) => [key, key])),
        finderBelow(def.valueType, entriesOf),
      ];
    case 'union':
      return def.options.map((option) =>
        'discriminator' in def ? finderOfOption(option, String(def.discriminator)) : finderFor(option),
      );
    case 'lazy':
      return [finderFor(def.getter())];
    case 'pipe':
      return [finderFor(def.in)];
    default:
      return 'innerType' in def ? [finderFor(def.innerType)] : [];
  }
}

const entriesOf = (value: unknown): [string, unknown][] => (isObject(value) ? Object.entries(value) : []);

/** Looks in the parts of a value that `partsOf` gives, each with its key. */
function finderBelow(
  schema: Schema,
  partsOf: (value: unknown) => [string | number, unknown][],
): Finder | undefined {
  const find = finderFor(schema);
  return find && ((value, path) => partsOf(value).flatMap(([key, part]) => find(part, [...path, key])));
}

/** Looks only in a value whose discriminator chooses this option. */
function finderOfOption(option: Schema, discriminator: string): Finder | undefined {
  const find = finderFor(option);
  const chosenBy: Set<unknown> | undefined = option._zod.propValues?.[discriminator];
  return (
    find &&
    ((value, path) => (isObject(value) && chosenBy?.has(value[discriminator]) ? find(value, path) : []))
  );
}
