/** JSON has one kind of number, but a Zod schema asks for a `number` or a `bigint`. This converts between them. */
import type { Path } from './errors.ts';
import { isObject, mapValues } from './json.ts';
import { isLongNumber } from './numbers.ts';

export interface TypeIssue {
  readonly path?: readonly unknown[] | undefined;
  readonly expected?: unknown;
  /** The issues of each choice of a union. */
  readonly errors?: readonly (readonly TypeIssue[])[];
}

/** A copy of `value` in which each number that `issues` complain of has the wanted type. Undefined if there is none. */
export function fitNumbers(value: unknown, issues: readonly TypeIssue[]): unknown {
  const wanted = new Set(wantedTypes(issues, []));
  if (wanted.size === 0) return undefined;
  let isChanged = false;
  function fit(item: unknown, path: string): unknown {
    const wantsNumber = isLongNumber(item) && wanted.has(`number${path}`);
    const wantsBigint = Number.isSafeInteger(item) && wanted.has(`bigint${path}`);
    isChanged ||= wantsNumber || wantsBigint;
    if (wantsNumber) return Number(item);
    if (wantsBigint) return BigInt(item as number);
    if (!wanted.has(`inside${path}`)) return item;
    if (Array.isArray(item)) return item.map((each, index) => fit(each, `${path}\0${index}`));
    return isObject(item) ? mapValues(item, (each, key) => fit(each, `${path}\0${key}`)) : item;
  }
  const fitted = fit(value, '');
  return isChanged ? fitted : undefined;
}

const joined = (path: Path): string => path.map((key) => `\0${key}`).join('');

/** Gives "number" or "bigint" with each path that wants one, and "inside" with each path on the way there. */
function* wantedTypes(issues: readonly TypeIssue[], base: Path): Generator<string> {
  for (const { path = [], expected, errors = [] } of issues) {
    const place = [...base, ...path.map(String)];
    yield* wantedTypes(errors.flat(), place);
    if (expected !== 'number' && expected !== 'bigint') continue;
    yield expected + joined(place);
    for (const depth of place.keys()) yield `inside${joined(place.slice(0, depth))}`;
  }
}
