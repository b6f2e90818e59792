/** Gives values the types that the schema asks for, where no meaning is lost. Other values are left for validation to refuse. */
import { isObject, type Json, type JsonObject, mapValues } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import { isLongNumber, isWhole, readWrittenNumber } from '../../definitions/numbers.ts';
import { type Shape, typeOf } from '../shape.ts';
import { parseLooseJson } from './loose-json.ts';
import { readXmlFields, type XmlField, xmlText } from './xml-fields.ts';

const NUMERIC = /^[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;

export function coerce(value: Json, shape: Shape, depth = 0): Json {
  const { types } = shape;
  if (types.size === 0 || depth > limits.nesting) return value;
  const type = typeOf(value);
  const fits = types.has(type) || (type === 'integer' && types.has('number'));
  const typed = fits ? value : convert(value, types);
  if (Array.isArray(typed)) return typed.map((item) => coerce(item, shape.items, depth + 1));
  if (isObject(typed)) return coerceObject(typed, shape, depth + 1);
  return typeof typed === 'string' ? (sameButForCase(typed.trim(), shape.choices) ?? typed) : typed;
}

function coerceObject(value: JsonObject, shape: Shape, depth: number): JsonObject {
  const { required } = shape;
  const entries = Object.entries(value).flatMap(([name, item]): [string, Json][] => {
    const property = shape.property(name);
    // Models write null for an optional argument that they do not use.
    const isUnused = item === null && !required.includes(name) && refusesNull(property);
    return isUnused ? [] : [[name, coerce(item, property, depth)]];
  });
  return Object.fromEntries(entries);
}

const refusesNull = ({ types }: Shape): boolean => types.size > 0 && !types.has('null');

function convert(value: Json, types: ReadonlySet<Json>): Json {
  if (typeof value === 'string') return fromText(value, types);
  if (types.has('string') && (Number.isSafeInteger(value) || typeof value === 'bigint')) return String(value);
  return types.has('array') && value !== null ? [value] : value;
}

function fromText(written: string, types: ReadonlySet<Json>): Json {
  const text = written.trim();
  const word = text.toLowerCase();
  const number = NUMERIC.test(text) ? readWrittenNumber(text) : undefined;
  if (number !== undefined && (types.has('number') || (types.has('integer') && isWhole(number))))
    return number;
  if (types.has('boolean') && (word === 'true' || word === 'false')) return word === 'true';
  if (types.has('null') && (word === 'null' || word === 'none')) return null;
  if (types.has('object') && text.startsWith('{')) return parseLooseJson(text) ?? written;
  if (!types.has('array')) return written;
  if (text.startsWith('[')) return parseLooseJson(text) ?? written;
  return text === '' ? [] : [written];
}

/** A caller whose own JSON would round a long number can give it only as text. Nothing else is converted. */
export function withLongNumbers(value: Json, shape: Shape, depth = 0): Json {
  const { types } = shape;
  if (types.size === 0 || depth > limits.nesting) return value;
  if (Array.isArray(value)) return value.map((item) => withLongNumbers(item, shape.items, depth + 1));
  if (isObject(value))
    return mapValues(value, (item, name) => withLongNumbers(item, shape.property(name), depth + 1));
  const typed = typeof value === 'string' && !types.has('string') ? fromText(value, types) : value;
  return isLongNumber(typed) ? typed : value;
}

/** The one choice that `text` spells, letter case aside. */
function sameButForCase(text: string, choices: readonly Json[]): string | undefined {
  if (choices.includes(text)) return text;
  const lower = choices.length > 0 ? text.toLowerCase() : '';
  const same = choices.filter((choice) => typeof choice === 'string' && choice.toLowerCase() === lower);
  return same.length === 1 ? String(same[0]) : undefined;
}

/** The object that a row of elements stands for. An element that is repeated makes a list. */
export function fromFields(fields: XmlField[], shape: Shape, depth = 0): JsonObject {
  const { propertyNames } = shape;
  const byName = new Map<string, string[]>();
  for (const [written, xml] of fields) {
    const name = sameButForCase(written, propertyNames) ?? written;
    byName.set(name, byName.get(name) ?? []);
    byName.get(name)?.push(xml);
  }
  const entries = [...byName].map(([name, [xml = '', ...more]]): [string, Json] => {
    const property = shape.property(name);
    if (more.length === 0) return [name, fromXml(xml, property, depth + 1)];
    return [name, [xml, ...more].map((item) => fromXml(item, property.items, depth + 1))];
  });
  return Object.fromEntries(entries);
}

function fromXml(xml: string, shape: Shape, depth: number): Json {
  const { types, items } = shape;
  const hasParts = !types.has('string') && (types.has('object') || types.has('array'));
  const fields = hasParts && depth < limits.nesting ? readXmlFields(xml) : undefined;
  if (!fields) return coerce(xmlText(xml), shape);
  if (types.has('object')) return fromFields(fields, shape, depth);
  const { propertyNames } = items;
  if (fields.some(([name]) => propertyNames.includes(name))) return [fromFields(fields, items, depth)];
  return fields.map(([, item]) => fromXml(item, items, depth + 1));
}
