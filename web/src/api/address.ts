/** The API's addresses. The type of each says which route it is, and so what the server answers there. */
import type { Answer, HttpMethod, ParamsIn, PathFor } from '../../../src/definitions/api/answers.ts';

/** The app writes a path without its /api/v1. The paths under /api/auth are written whole. */
type Shortened<Path> = Path extends `/api/v1${infer Rest}` ? Rest : Extract<Path, `/api/auth/${string}`>;

type RoutePath<Method extends HttpMethod = HttpMethod> = Shortened<PathFor<Method>>;

/** An address that `api` made from this path. */
export type Address<Path extends RoutePath> = string & { readonly madeFrom: Path };

/** The addresses that take this method. A path with no parameter is an address as it stands. */
export type AddressFor<Method extends HttpMethod> =
  (string & { readonly madeFrom: RoutePath<Method> }) | Exclude<RoutePath<Method>, `${string}{${string}`>;

export type AnswerAt<Method extends HttpMethod, At extends string> = At extends {
  madeFrom: infer Path extends string;
}
  ? Answer<Method, Path | `/api/v1${Path}`>
  : Answer<Method, At | `/api/v1${At}`>;

type Value = string | number | boolean;

/** Fills in the parameters of a path. The other values make the query, except those that are undefined. */
export function api<Path extends RoutePath>(
  path: Path,
  values: Record<ParamsIn<Path>, Value> & Record<string, Value | undefined>,
): Address<Path> {
  const query = new URLSearchParams();
  let filled: string = path;
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) continue;
    if (path.includes(`{${name}}`)) filled = filled.replace(`{${name}}`, encodeURIComponent(value));
    else query.set(name, String(value));
  }
  return (query.size > 0 ? `${filled}?${query}` : filled) as Address<Path>;
}

/** The address of a screen, with each name in it escaped. */
export const path = (fixed: TemplateStringsArray, ...names: (string | number)[]): string =>
  String.raw(fixed, ...names.map(encodeURIComponent));
