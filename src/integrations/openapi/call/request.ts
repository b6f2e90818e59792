/** Puts an action's arguments in their places, so that none can change where it goes or who calls. */
import { failure } from '../../../definitions/failures.ts';
import { type Json, type JsonObject, own } from '../../../definitions/json.ts';
import { addToQuery, checkSegment, encode, extendQuery } from '../../http/address.ts';
import type { ApiRequest, FixedParts } from '../../http/client.ts';
import { argumentOf, type Parameter, PLACEHOLDER, type Recipe } from '../recipe.ts';
import { writeBody } from './body.ts';
import { asOneValue, asPairs, escapeFor, joinPairs } from './styles.ts';

type GivenParameter = [parameter: Parameter, value: Json];

const HEADER_VALUE = /^[\t\x20-\x7e\xa0-\xff]*$/;

export function buildRequest(recipe: Recipe, server: URL, args: JsonObject, fixed: FixedParts): ApiRequest {
  const givenIn = (place: Parameter['in']): GivenParameter[] =>
    recipe.parameters.flatMap((parameter): GivenParameter[] => {
      const value = own(args, argumentOf(parameter)) ?? null;
      return parameter.in === place && value !== null ? [[parameter, value]] : [];
    });

  const url = addressOf(recipe, server, args);
  addToQuery(url, fixed.query);
  const pairs = givenIn('query').flatMap(([parameter, value]) =>
    asPairs(parameter, value, escapeFor(parameter)),
  );
  const query = joinPairs(pairs, '&');
  extendQuery(url, new URLSearchParams(query).keys(), query);

  const body = writeBody(recipe, args);
  const cookie = cookieHeader(givenIn('cookie'), fixed.headers.cookie);
  const headers = {
    ...Object.fromEntries(givenIn('header').map(asHeader)),
    ...fixed.headers,
    ...(cookie && { cookie }),
    // It may hold a multipart boundary, so not even a setting replaces it.
    ...(body && { 'content-type': body.contentType }),
  };
  return { url, headers, body: body?.text };
}

/** Some documents tell operations apart by a query or a fragment in the path. */
function addressOf({ path: template, parameters }: Recipe, server: URL, args: JsonObject): URL {
  const [, path = '', query = ''] = /^([^?#]*)\??([^#]*)/.exec(template) ?? [];
  const parameterFor = (name: string): Parameter =>
    parameters.find((each) => each.in === 'path' && each.name === name) ?? { in: 'path', name };
  const fill = (text: string): string =>
    text.replace(PLACEHOLDER, (_, name: string) => {
      const parameter = parameterFor(name);
      return asOneValue(parameter, own(args, argumentOf(parameter)) ?? '', encode);
    });

  const segments = path.split('/').map((segment) => {
    const [[, name] = []] = segment.matchAll(PLACEHOLDER);
    return checkSegment(fill(segment), name && argumentOf(parameterFor(name)));
  });
  const url = new URL(server);
  url.pathname = server.pathname.replace(/\/$/, '') + segments.join('/');
  extendQuery(url, [], fill(query));
  return url;
}

function asHeader([parameter, value]: GivenParameter): [string, string] {
  const text = asOneValue(parameter, value);
  if (HEADER_VALUE.test(text)) return [parameter.name.toLowerCase(), text];
  throw failure('openapi.badHeaderValue', { name: argumentOf(parameter) });
}

export const cookieNames = (header = ''): string[] =>
  header.split(';').map((cookie) => cookie.split('=', 1).join().trim());

function cookieHeader(given: GivenParameter[], fixed: string | undefined): string {
  const taken = cookieNames(fixed);
  const pairs = given
    .flatMap(([parameter, value]) => asPairs(parameter, value, encode))
    .filter(([name]) => !taken.includes(decodeURIComponent(name)));
  return [fixed, joinPairs(pairs, '; ')].filter(Boolean).join('; ');
}
