/** Puts arguments into an API tool's address, so that none can change where the request goes. */

import { failure } from '../../definitions/failures.ts';
import { asText, type Json, type JsonObject, own } from '../../definitions/json.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import { readMarks } from '../../definitions/secret-marks.ts';
import { httpUrl } from '../../network/request.ts';

/** `${NAME}` is a variable, not an argument. */
const PLACEHOLDER = /(?<!\$)\{([\w.-]+)\}/g;
const ONLY_AN_ARGUMENT = /^[^=]*=\{([\w.-]+)\}$/;
const PARTS = /^(https?:\/\/[^/?#\\]+)([^?#]*)([^#]*)/i;
const DOT_SEGMENT = /^(?:\.|%2e){1,2}$/i;

export const placeholdersIn = (template: string): string[] =>
  [...template.matchAll(PLACEHOLDER)].map(([, name = '']) => name);

/** Says what is wrong with an address whose variables have been filled in, if anything. */
function addressFault(template: string): Reason | undefined {
  const origin = PARTS.exec(template)?.[1];
  if (origin && placeholdersIn(origin).length > 0) {
    return reason('integrations.argumentInHost');
  }
  return origin && httpUrl(origin) ? undefined : reason('integrations.giveWholeAddress');
}

/** As `addressFault`, before variables are read. An address that starts with one can be judged only at the call. */
export function settingFault(setting: string): Reason | undefined {
  if (setting.startsWith('${')) return undefined;
  const address = readMarks(setting).text.trim();
  return addressFault(address.replace(/\$\{[^}]+\}/g, '1'));
}

/** Refuses a segment that the argument `name` has made into one that would lead to another path. */
export function checkSegment(segment: string, name: string | undefined): string {
  if (name === undefined || (segment !== '' && !DOT_SEGMENT.test(segment))) return segment;
  throw failure('integrations.badPathArgument', { name });
}

export function fillAddress(template: string, args: JsonObject): URL {
  const fault = addressFault(template);
  if (fault) throw failure('integrations.unusableUrl', { fault });
  const [, origin = '', path = '', query = ''] = PARTS.exec(template) ?? [];
  const fill = (text: string): string =>
    text.replace(PLACEHOLDER, (_, name: string) => encode(own(args, name)));

  const segments = path.split('/').map((segment) => checkSegment(fill(segment), placeholdersIn(segment)[0]));
  return new URL(origin + segments.join('/') + fill(withoutAbsent(query, args)));
}

/** Leaves out each parameter whose value is an argument that was not given. An API would take "note=" for an empty note. */
function withoutAbsent(query: string, args: JsonObject): string {
  const given = query
    .slice(1)
    .split('&')
    .filter((parameter) => {
      const name = ONLY_AN_ARGUMENT.exec(parameter)?.[1];
      return name === undefined || (own(args, name) ?? null) !== null;
    });
  return query && given.length > 0 ? `?${given.join('&')}` : '';
}

export const encode = (value: Json | undefined): string =>
  encodeURIComponent(asText(value ?? '').toWellFormed());

/** A list repeats its name, an object is sent as JSON, and null is left out. */
export function asForm(args: JsonObject): string {
  const pairs = Object.entries(args).flatMap(([name, value]) =>
    [value].flat().flatMap((item) => (item === null ? [] : `${encode(name)}=${encode(item)}`)),
  );
  return pairs.join('&');
}

export function addToQuery(url: URL, args: JsonObject): void {
  extendQuery(url, Object.keys(args), asForm(args));
}

/** Adds `query`, which is encoded already and gives values to `names`. */
export function extendQuery(url: URL, names: Iterable<string>, query: string): void {
  const taken = [...names].find((name) => url.searchParams.has(name));
  if (taken) throw failure('integrations.fixedArgument', { name: taken });
  url.search = [url.search.slice(1), query].filter(Boolean).join('&');
}
