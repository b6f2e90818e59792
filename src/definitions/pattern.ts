/** Patterns: how a rule's `when` and a check's `with` describe an input. `agent/patterns/` matches them. */
import type { Path, Problem } from './errors.ts';
import { isObject, type Json, own } from './json.ts';
import { noSuchName } from './names.ts';
import { isNumeric } from './numbers.ts';
import { issueOf } from './parse.ts';
import { type Reason, reason } from './reason.ts';
import { json, regexFault } from './values.ts';

const boundFault = (operand: Json): Reason | undefined =>
  isNumeric(operand) || typeof operand === 'string' ? undefined : reason('definitions.giveBound');

/** Each operator says what is wrong with its operand, if anything. */
const OPERATORS: Record<string, (operand: Json) => Reason | undefined> = {
  $contains: () => undefined,
  $matches: (operand) =>
    typeof operand === 'string' ? regexFault(operand) : reason('definitions.giveRegex'),
  $oneOf: (operand) => (Array.isArray(operand) ? undefined : reason('definitions.giveList')),
  $gt: boundFault,
  $lt: boundFault,
};

/** In code, a RegExp or a Date has no keys and would match anything, and `undefined` would match nothing. */
const isData = (value: unknown): boolean =>
  isObject(value)
    ? Object.prototype.toString.call(value) === '[object Object]'
    : !['undefined', 'function'].includes(typeof value);

function problemsIn(expected: Json, path: Path): Problem[] {
  if (!isData(expected)) return [{ path, message: reason('definitions.patternNotJson') }];
  if (Array.isArray(expected)) return expected.flatMap((item, index) => problemsIn(item, [...path, index]));
  if (!isObject(expected)) return [];
  return Object.entries(expected).flatMap(([key, operand]) => {
    const message = key.startsWith('$') ? operatorFault(key, operand) : undefined;
    return message ? [{ path: [...path, key], message }] : problemsIn(operand, [...path, key]);
  });
}

function operatorFault(key: string, operand: Json): Reason | undefined {
  const faultOf = own(OPERATORS, key);
  return faultOf ? faultOf(operand) : noSuchName('operator', key, Object.keys(OPERATORS));
}

export const pattern = json.superRefine((expected, context) => {
  if (expected === null) context.addIssue(issueOf(reason('definitions.patternEmpty')));
  for (const { path, message } of expected === undefined ? [] : problemsIn(expected, [])) {
    context.addIssue(issueOf(message, path));
  }
});
