/** Checks on the answer. */
import { bounded } from '../../agent/patterns/regex.ts';
import { unfence } from '../../agent/reply/loose-json.ts';
import type { Checked, Schema } from '../../agent/schema.ts';
import { parseJson } from '../../definitions/json.ts';
import { quote } from '../../definitions/text.ts';
import { toRegex } from '../../definitions/values.ts';
import { asSeen } from './as-seen.ts';
import type { Check } from './check.ts';

function onAnswer(
  [fact, wish]: [string, string],
  subject: string,
  holds: (answer: string) => boolean,
): Check {
  return {
    tools: [],
    judge({ output }) {
      if (holds(output)) return { passed: true, reason: `The answer ${fact} ${subject}.` };
      return {
        passed: false,
        reason: `Expected the answer ${wish} ${subject}, but it was ${quote(output, 400)}.`,
      };
    },
  };
}

const inCase = (text: string, ignoreCase: boolean): string => (ignoreCase ? text.toLowerCase() : text);

/** A part that is all spaces or invisible characters is about those very characters, and is looked for as it is. */
function hasPart(answer: string, part: string, ignoreCase: boolean): boolean {
  const wanted = asSeen(inCase(part, ignoreCase));
  return wanted.trim() === '' ? answer.includes(part) : asSeen(inCase(answer, ignoreCase)).includes(wanted);
}

export function contains(parts: string[], ignoreCase: boolean): Check {
  return onAnswer(['contains', 'to contain'], parts.map((part) => quote(part)).join(' and '), (answer) =>
    parts.every((part) => hasPart(answer, part, ignoreCase)),
  );
}

export function notContains(parts: string[], ignoreCase: boolean): Check {
  return onAnswer(
    ['does not contain', 'not to contain'],
    parts.map((part) => quote(part)).join(' or '),
    (answer) => parts.every((part) => !hasPart(answer, part, ignoreCase)),
  );
}

/** An answer never has white space at its ends, and a YAML block always does. */
export function equals(text: string, ignoreCase: boolean): Check {
  const seen = (each: string): string => asSeen(inCase(each, ignoreCase)).trim();
  return onAnswer(['is', 'to be'], quote(text.trim()), (answer) => seen(answer) === seen(text));
}

export function matchesRegex(source: string, ignoreCase: boolean): Check {
  const regex = bounded(toRegex(source, ignoreCase ? 'i' : ''));
  return onAnswer(['matches', 'to match'], String(regex), (answer) => regex.test(answer));
}

const NOT_JSON: Checked = { fault: 'it is not JSON' };

export function fitsSchema(schema: Schema): Check {
  return {
    tools: [],
    async judge({ output }) {
      const value = parseJson(unfence(output));
      const { fault, undecided } = value === undefined ? NOT_JSON : await schema.check(value);
      if (undecided) throw undecided;
      if (!fault) return { passed: true, reason: 'The answer fits the schema.' };
      return {
        passed: false,
        reason: `Expected the answer to fit the schema, but ${fault}: ${quote(output, 400)}.`,
      };
    },
  };
}
