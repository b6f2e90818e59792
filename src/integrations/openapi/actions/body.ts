/** Makes arguments of an operation's body. */

import { type Json, type JsonObject, own } from '../../../definitions/json.ts';
import { listIn, objectIn } from '../../../definitions/json-parts.ts';
import { type Document, textIn } from '../document/document.ts';
import type { Body, Field } from '../recipe.ts';
import { bestMediaType, encodingOf, FORM, isJsonType, MULTIPART } from './media.ts';
import { type Argument, described, type Operation } from './operation.ts';
import { type Outline, outlineOf, partsOf } from './outline.ts';
import { collectionFormatOf, styleOf } from './parameters.ts';
import type { Schemas } from './schemas.ts';

export interface BodyArguments {
  sent: Omit<Body, 'argument' | 'fields'>;
  /** The one argument is the whole body, not a field of it. */
  isWhole: boolean;
  arguments: Argument[];
  /** The schema of the fields that it does not name, if it may have any. */
  others?: Json;
}

const RARELY_HAVE_BODIES = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE'];

export function bodyOf(
  operation: Operation,
  declared: JsonObject[],
  document: Document,
  schemas: Schemas,
): BodyArguments | undefined {
  const source = objectIn(operation.source);
  const consumes = listIn(source.consumes ?? document.root.consumes).map(String);
  const formData = declared.filter((parameter) => parameter.in === 'formData');
  if (formData.length > 0) return swaggerForm(formData, consumes);

  const body = document.isSwagger ? swaggerBody(declared, consumes) : document.follow(source.requestBody);
  const mediaType = bestMediaType(Object.keys(objectIn(body.content)));
  if (mediaType === undefined) return undefined;
  const media = objectIn(objectIn(body.content)[mediaType]);
  const isRawFile = !/json/i.test(mediaType) && isFile(media.schema, document);
  const encoding = isRawFile ? 'text' : encodingOf(mediaType);
  const usualType = encoding === 'json' ? 'application/json' : 'application/octet-stream';
  const sent = { contentType: mediaType.includes('*') ? usualType : mediaType, encoding };

  const outline = encoding === 'text' ? undefined : outlineOf(media.schema, document);
  if (!outline && (encoding === 'json' || encoding === 'text')) return wholeBody(sent, body, media, document);
  // Many documents never say that a body is required, so it is optional only if the document says so.
  const isOptional = !(body.required ?? !RARELY_HAVE_BODIES.includes(operation.method));
  const fields = outline ?? { properties: new Map(), required: new Set<string>(), others: true };
  const others = fields.others ?? (fields.properties.size === 0 || undefined);
  return {
    sent: { ...sent, ...(others && { isOpen: true }), ...(isOptional && { isOptional }) },
    isWhole: false,
    others,
    arguments: fieldsOf(fields, schemas).map(([name, schema]) => ({
      sent: {
        name,
        ...serializationOf(encoding, objectIn(own(objectIn(media.encoding), name)), schema, document),
      },
      schema,
      isRequired: !isOptional && fields.required.has(name),
    })),
  };
}

/** A field may be required without being described. */
function fieldsOf({ properties, required }: Outline, schemas: Schemas): [string, Json][] {
  return [...new Set([...properties.keys(), ...required])]
    .map((name): [string, Json] => [name, properties.get(name) ?? {}])
    .filter(([, schema]) => !schemas.isUnwanted(schema));
}

function wholeBody(
  sent: BodyArguments['sent'],
  body: JsonObject,
  media: JsonObject,
  document: Document,
): BodyArguments {
  const fitsAsItIs =
    sent.encoding === 'json' || partsOf(media.schema, document).some(({ type }) => type === 'string');
  const note = sent.encoding === 'json' ? '' : `The body, as ${sent.contentType}.`;
  const schema = described(
    fitsAsItIs ? media.schema : { type: 'string' },
    `${textIn(body.description)} ${note}`,
  );
  return {
    sent,
    isWhole: true,
    arguments: [{ sent: { name: 'body' }, schema, isRequired: body.required === true }],
  };
}

function serializationOf(
  encoding: Body['encoding'],
  given: JsonObject,
  schema: Json,
  document: Document,
): Partial<Field> {
  if (encoding === 'json') return {};
  if (given.style ?? given.explode !== undefined) return styleOf(given, 'query');
  const [contentType = ''] = textIn(given.contentType).split(',');
  const isOneType = /^[\w.+-]+\/[^*]+$/.test(contentType);
  const holdsFiles = partsOf(schema, document).some(
    (part) => isFile(part, document) || isFile(part.items, document),
  );
  if (encoding === 'multipart' && holdsFiles) return { isFile: true, ...(isOneType && { contentType }) };
  return {
    ...(isOneType && isJsonType(contentType) && { style: 'json' }),
    ...(isOneType && encoding === 'multipart' && { contentType }),
  };
}

const isFile = (schema: Json | undefined, document: Document): boolean =>
  partsOf(schema, document).some(
    ({ type, format, contentMediaType }) => type === 'file' || format === 'binary' || contentMediaType,
  );

/** OpenAPI 2.0's body parameter, as later versions write it. */
function swaggerBody(declared: JsonObject[], consumes: string[]): JsonObject {
  const parameter = declared.findLast((each) => each.in === 'body');
  if (!parameter) return {};
  const mediaType = bestMediaType(consumes) ?? 'application/json';
  return { ...parameter, content: { [mediaType]: { schema: parameter.schema ?? {} } } };
}

function swaggerForm(parameters: JsonObject[], consumes: string[]): BodyArguments {
  const encodings = consumes.map(encodingOf);
  const isMultipart =
    parameters.some(({ type }) => type === 'file') ||
    (encodings.includes('multipart') && !encodings.includes('form'));
  return {
    sent: isMultipart
      ? { contentType: MULTIPART, encoding: 'multipart' }
      : { contentType: FORM, encoding: 'form' },
    isWhole: false,
    arguments: parameters.map((parameter) => ({
      sent: {
        name: String(parameter.name),
        ...(parameter.type === 'file' ? { isFile: true } : collectionFormatOf(parameter, 'query')),
      },
      schema: parameter,
      isRequired: parameter.required === true,
    })),
  };
}
