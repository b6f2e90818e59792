import type { OpenapiDefinition } from '../../../definitions/connector.ts';
import { failure } from '../../../definitions/failures.ts';
import type { JsonObject } from '../../../definitions/json.ts';
import { objectIn } from '../../../definitions/json-parts.ts';
import { quote } from '../../../definitions/text.ts';
import { headerText } from '../../../definitions/tool-face.ts';
import { cookieNames } from '../call/request.ts';
import type { Document } from '../document/document.ts';
import { type Field, type Parameter, PLACEHOLDER, RESERVED_HEADER, TOKEN } from '../recipe.ts';
import { isJsonType } from './media.ts';
import { type Argument, described } from './operation.ts';

type Location = Parameter['in'];
type Serialization = Omit<Field, 'name'>;

/** When parameters share a name, the one whose place comes first here keeps it. */
const PLACES = ['path', 'query', 'header', 'cookie'] as const;

/** The first of each is the default. */
const STYLES_IN = {
  path: ['simple', 'label', 'matrix'],
  query: ['form', 'deepObject'],
  header: ['simple'],
  cookie: ['form'],
} as const;

const SEPARATORS = new Map<unknown, Field['separator']>([
  ['spaceDelimited', ' '],
  ['pipeDelimited', '|'],
  ['ssv', ' '],
  ['pipes', '|'],
  ['tsv', '\t'],
]);

/** The parameters that become arguments: not those that the settings fill in, nor reserved headers. */
export function parametersOf(
  declared: JsonObject[],
  path: string,
  document: Document,
  settings: OpenapiDefinition,
): Argument<Parameter>[] {
  const known: unknown[] = [...PLACES, ...(document.isSwagger ? ['body', 'formData'] : [])];
  const stray = declared.find((parameter) => !known.includes(parameter.in));
  if (stray) throw failure('openapi.parameterMisplaced', { name: quote(stray.name), place: quote(stray.in) });

  // The path itself says which parameters it has: documents often list too few, or too many.
  const inPath = [...new Set([...path.matchAll(PLACEHOLDER)].map(([, name = '']) => name))].map(
    (name) => declared.find((each) => each.in === 'path' && each.name === name) ?? undeclared(name),
  );
  return PLACES.flatMap((place) =>
    (place === 'path' ? inPath : declared.filter((parameter) => parameter.in === place))
      .filter(({ name }) => !isFixed(String(name), place, path, settings))
      .map((parameter) => toArgument(parameter, place, document)),
  );
}

const undeclared = (name: string): JsonObject => ({ name, type: 'string', schema: { type: 'string' } });

function isFixed(
  name: string,
  place: Location,
  path: string,
  { headers = {}, auth }: OpenapiDefinition,
): boolean {
  const isNamed = (other: string, wanted = name): boolean => other.toLowerCase() === wanted.toLowerCase();
  const key = auth?.type === 'key' && auth.in === place ? auth.name : undefined;
  switch (place) {
    case 'path':
      return false;
    case 'query':
      return key === name || new URLSearchParams(/\?([^#]*)/.exec(path)?.[1]).has(name);
    case 'header':
      return (
        RESERVED_HEADER.test(name) || [key ?? '', ...Object.keys(headers)].some((other) => isNamed(other))
      );
    case 'cookie':
      return Object.entries(headers).some(
        ([header, value]) => isNamed(header, 'cookie') && cookieNames(headerText(value)).includes(name),
      );
  }
}

function toArgument(parameter: JsonObject, place: Location, { isSwagger }: Document): Argument<Parameter> {
  const name = String(parameter.name);
  if ((place === 'header' || place === 'cookie') && !TOKEN.test(name)) {
    throw failure('openapi.badParameterName', { name: quote(name), place });
  }
  const isRequired = place === 'path' || parameter.required === true;
  const argument = (schema: Argument['schema'] | undefined, writing: Serialization): Argument<Parameter> => ({
    sent: { name, in: place, ...writing },
    schema: described(schema, parameter.description),
    isRequired,
  });

  if (isSwagger) return argument(parameter.schema ?? parameter, collectionFormatOf(parameter, place));
  const [[mediaType, media] = []] = Object.entries(objectIn(parameter.content));
  if (mediaType) return argument(objectIn(media).schema, isJsonType(mediaType) ? { style: 'json' } : {});
  return argument(parameter.schema, styleOf(parameter, place));
}

export function styleOf(
  { style: given, explode, allowReserved }: JsonObject,
  place: Location,
): Serialization {
  const separator = SEPARATORS.get(given);
  const style = STYLES_IN[place].find((each) => !given || separator || each === given);
  if (!style) throw failure('openapi.badStyle', { style: quote(given), place });
  const isExploded = typeof explode === 'boolean' ? explode : style === 'form' && !separator;
  return {
    style,
    ...(isExploded && { explode: true }),
    ...(separator && { separator }),
    ...(allowReserved === true && { allowReserved }),
  };
}

/** OpenAPI 2.0's way to say what `style` and `explode` do. */
export function collectionFormatOf({ collectionFormat }: JsonObject, place: Location): Serialization {
  const separator = SEPARATORS.get(collectionFormat);
  return {
    style: STYLES_IN[place][0],
    ...(collectionFormat === 'multi' && { explode: true }),
    ...(separator && { separator }),
  };
}
