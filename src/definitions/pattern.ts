/** Patterns: how a rule's `when` and a check's `with` describe an input. */
import type { Path, Problem } from './errors.ts';
import { isObject, isSameJson, type Json, own } from './json.ts';
import { compareNumbers, isNumeric } from './numbers.ts';
import { unknownName } from './text.ts';
import { json, regexFault, toRegex } from './values.ts';

interface Operator {
  /** Says what is wrong with the operand, if anything. */
  fault(operand: Json): string | undefined;
  holds(operand: Json, value: Json): boolean;
}

function comparison(isInOrder: (sign: number) => boolean): Operator {
  return {
    fault: (operand) =>
      isNumeric(operand) || typeof operand === 'string' ? undefined : 'Give a number or text.',
    holds(operand, value) {
      if (isNumeric(value) && isNumeric(operand)) return isInOrder(compareNumbers(value, operand));
      if (typeof value !== 'string' || typeof operand !== 'string' || value === operand) return false;
      return isInOrder(value > operand ? 1 : -1);
    },
  };
}

const operators: Record<string, Operator> = {
  $contains: {
    fault: () => undefined,
    holds(operand, value) {
      if (Array.isArray(value)) return value.some((item) => matches(operand, item));
      return (
        typeof value === 'string' &&
        (typeof operand !== 'object' || isNumeric(operand)) &&
        value.includes(String(operand))
      );
    },
  },
  $matches: {
    fault: (operand) => (typeof operand === 'string' ? regexFault(operand) : 'Give a regular expression.'),
    holds: (operand, value) => typeof value === 'string' && toRegex(String(operand)).test(value),
  },
  $oneOf: {
    fault: (operand) => (Array.isArray(operand) ? undefined : 'Give a list.'),
    holds: (operand, value) => Array.isArray(operand) && operand.some((choice) => matches(choice, value)),
  },
  $gt: comparison((sign) => sign > 0),
  $lt: comparison((sign) => sign < 0),
};

/** Objects match partially, at any depth. Lists match item by item, and anything else exactly. */
export function matches(expected: Json, value: Json | undefined): boolean {
  if (value === undefined) return false;
  if (Array.isArray(expected)) {
    const sameLength = Array.isArray(value) && value.length === expected.length;
    return sameLength && expected.every((item, index) => matches(item, value[index]));
  }
  if (!isObject(expected)) return isSameJson(expected, value);
  return Object.entries(expected).every(([key, operand]) => {
    const operator = own(operators, key);
    return operator ? operator.holds(operand, value) : isObject(value) && matches(operand, own(value, key));
  });
}

function problemsIn(expected: Json, path: Path): Problem[] {
  if (Array.isArray(expected)) return expected.flatMap((item, index) => problemsIn(item, [...path, index]));
  if (!isObject(expected)) return [];
  return Object.entries(expected).flatMap(([key, operand]) => {
    const message = key.startsWith('$') ? operatorFault(key, operand) : undefined;
    return message ? [{ path: [...path, key], message }] : problemsIn(operand, [...path, key]);
  });
}

function operatorFault(key: string, operand: Json): string | undefined {
  const operator = own(operators, key);
  return operator ? operator.fault(operand) : unknownName('operator', key, Object.keys(operators));
}

export const pattern = json.superRefine((expected, context) => {
  if (expected === null) context.addIssue('This is empty. Say which inputs it means, or remove it.');
  for (const { path, message } of problemsIn(expected, [])) {
    context.addIssue({ code: 'custom', path: [...path], message });
  }
});
