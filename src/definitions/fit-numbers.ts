/** JSON has one kind of number, and Zod has two. This gives each place in a value the kind that Zod asks for. */
import type { Path } from './errors.ts';
import { isObject, mapValues } from './json.ts';
import { isLongNumber } from './numbers.ts';

export interface TypeIssue {
  readonly path?: readonly unknown[] | undefined;
  readonly expected?: unknown;
  /** The issues of each choice of a union. */
  readonly errors?: readonly (readonly TypeIssue[])[];
}

/** A copy of `value` that mends the issues which are about the kind of a number. Undefined if none is. */
export function fitNumbers(value: unknown, issues: readonly TypeIssue[]): unknown {
  const wishes = new Set(wishesIn(issues, []));
  if (wishes.size === 0) return undefined;
  let isChanged = false;
  function fit(item: unknown, path: string): unknown {
    const wantsNumber = isLongNumber(item) && wishes.has(`number${path}`);
    const wantsBigint = Number.isSafeInteger(item) && wishes.has(`bigint${path}`);
    isChanged ||= wantsNumber || wantsBigint;
    if (wantsNumber) return Number(item);
    if (wantsBigint) return BigInt(item as number);
    if (!wishes.has(`inside${path}`)) return item;
    if (Array.isArray(item)) return item.map((each, index) => fit(each, `${path}\0${index}`));
    return isObject(item) ? mapValues(item, (each, key) => fit(each, `${path}\0${key}`)) : item;
  }
  const fitted = fit(value, '');
  return isChanged ? fitted : undefined;
}

const joined = (path: Path): string => path.map((key) => `\0${key}`).join('');

function* wishesIn(issues: readonly TypeIssue[], base: Path): Generator<string> {
  for (const { path = [], expected, errors = [] } of issues) {
    const place = [...base, ...path.map(String)];
    yield* wishesIn(errors.flat(), place);
    if (expected !== 'number' && expected !== 'bigint') continue;
    yield expected + joined(place);
    for (const depth of place.keys()) yield `inside${joined(place.slice(0, depth))}`;
  }
}
