/** Writes a value in one of OpenAPI's styles. */
import { asText, isObject, type Json, writeJson } from '../../../definitions/json.ts';
import { encode } from '../../http/address.ts';
import type { Field } from '../recipe.ts';

type Pair = [name: string, value: string];

/** Makes a name or a value safe in its place. Separators are added afterwards, so they stay apart from data. */
type Escape = (value: Json) => string;

/** The reserved characters, but for those that would end a value or the query: `&`, `;`, `#` and `+`. */
const HARMLESS = /%(?:3A|2F|3F|40|24|2C|3D|5B|5D)/g;

export const escapeFor = ({ allowReserved }: Field): Escape =>
  allowReserved ? (value) => encode(value).replace(HARMLESS, decodeURIComponent) : encode;

const entriesOf = (value: object): [string, Json][] =>
  Object.entries(value).filter(([, item]) => item !== null);

function itemsOf(value: Json): Json[] {
  if (Array.isArray(value)) return value.filter((item) => item !== null);
  return isObject(value) ? entriesOf(value).flat() : [value];
}

function joined({ separator }: Field, value: Json, escaped: Escape): string {
  return itemsOf(value)
    .map(escaped)
    .join(separator ? escaped(separator) : ',');
}

/** For a query, a cookie or a form. */
export function asPairs(field: Field, value: Json, escaped: Escape): Pair[] {
  const pair = (name: string, item: Json): Pair => [escaped(name), escaped(item)];
  const { name, style, explode } = field;
  if (style === 'json') return [pair(name, writeJson(value))];
  if (style === 'deepObject') return leavesOf(name, value).map((leaf) => pair(...leaf));
  if (style && explode && isObject(value)) return entriesOf(value).map((entry) => pair(...entry));
  if (!style || explode) return itemsOf([value].flat()).map((item) => pair(name, item));
  return itemsOf(value).length > 0 ? [[escaped(name), joined(field, value, escaped)]] : [];
}

function leavesOf(name: string, value: Json): [string, Json][] {
  if (!Array.isArray(value) && !isObject(value)) return [[name, value]];
  return entriesOf(value).flatMap(([key, item]) => leavesOf(`${name}[${key}]`, item));
}

export const joinPairs = (pairs: Pair[], separator: string): string =>
  pairs.map(([name, value]) => `${name}=${value}`).join(separator);

/** For a path or a header. */
export function asOneValue(field: Field, value: Json, escaped: Escape = asText): string {
  const { style, explode } = field;
  if (style === 'json') return escaped(writeJson(value));
  if (style === 'matrix') {
    return asPairs(field, value, escaped)
      .map(([name, item]) => (item === '' ? `;${name}` : `;${name}=${item}`))
      .join('');
  }
  const [prefix, separator] = style === 'label' ? ['.', '.'] : ['', ','];
  if (!explode) return prefix + joined(field, value, escaped);
  const items = isObject(value)
    ? entriesOf(value).map((entry) => entry.map(escaped).join('='))
    : itemsOf(value).map(escaped);
  return prefix + items.join(separator);
}
