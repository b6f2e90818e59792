/** An action's `request`: all that a call needs, in the same form for every version of OpenAPI. */

import * as z from 'zod';
import type { Action } from '../../definitions/connector.ts';
import { causeOf, failure } from '../../definitions/failures.ts';
import { failsWith, parse, settings } from '../../definitions/parse.ts';
import { reason } from '../../definitions/reason.ts';
import { name } from '../../definitions/values.ts';

export const METHODS = ['GET', 'PUT', 'POST', 'DELETE', 'OPTIONS', 'HEAD', 'PATCH', 'TRACE'] as const;
/** The name of a header or of a cookie. */
export const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
export const PLACEHOLDER = /\{([^{}/]+)\}/g;

/** These say who calls, or how the message is framed, so no argument sets them. */
export const RESERVED_HEADER =
  /^(?:accept|accept-encoding|(?:proxy-)?authorization|connection|content-(?:encoding|length|type)|cookie|ensayo-.*|expect|host|keep-alive|te|trailer|transfer-encoding|upgrade)$/i;

const mediaType = z.string().regex(/^[\w.+-]+\/[\x20-\x7e]+$/, failsWith(reason('openapi.notAMediaType')));

const field = settings({
  name,
  /** The argument that gives its value, if that has another name. */
  argument: name.optional(),
  /** Without a style, a list repeats its name and an object is sent as JSON. `json` sends any value as JSON. */
  style: z.enum(['simple', 'label', 'matrix', 'form', 'deepObject', 'json']).optional(),
  explode: z.boolean().optional(),
  /** Between the items of a list, in place of a comma. */
  separator: z.enum([' ', '|', '\t']).optional(),
  allowReserved: z.boolean().optional(),
  /** These two are for a part of a multipart body. */
  isFile: z.boolean().optional(),
  contentType: mediaType.optional(),
});

const parameter = field
  .extend({ in: z.enum(['path', 'query', 'header', 'cookie']) })
  .refine(
    ({ name, in: place }) =>
      place === 'path' ||
      place === 'query' ||
      (TOKEN.test(name) && !(place === 'header' && RESERVED_HEADER.test(name))),
    failsWith(reason('openapi.reservedHeader')),
  );

const body = settings({
  contentType: mediaType,
  encoding: z.enum(['json', 'form', 'multipart', 'text']),
  /** The argument that is the whole body. Without it, the body is an object of `fields`. */
  argument: name.optional(),
  fields: z.array(field).optional(),
  /** Arguments that the action does not name are fields too. */
  isOpen: z.boolean().optional(),
  /** With no field given, there is no body, rather than an empty one. */
  isOptional: z.boolean().optional(),
});

const recipe = settings({
  method: z.enum(METHODS),
  /** As the document gives it, so it may be relative. */
  server: z.string(),
  path: z.string().startsWith('/', failsWith(reason('openapi.pathStart'))),
  parameters: z.array(parameter),
  body: body.optional(),
});

export type Field = z.output<typeof field>;
export type Parameter = z.output<typeof parameter>;
export type Body = z.output<typeof body>;
export type Recipe = z.output<typeof recipe>;

export const argumentOf = ({ name, argument }: Field): string => argument ?? name;

export const checkRecipe = (request: unknown): Recipe => parse(recipe, request);

/** A lock file may have been edited or badly merged, so what it holds is checked. */
export function recipeOf({ request }: Action): Recipe {
  try {
    return checkRecipe(request);
  } catch (error) {
    throw failure('openapi.badSavedRequest', { cause: causeOf(error) });
  }
}
