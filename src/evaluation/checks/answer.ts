/** Checks on the answer. */
import { unfence } from '../../agent/reply/loose-json.ts';
import type { Schema } from '../../agent/schema.ts';
import { parseJson } from '../../definitions/json.ts';
import { quote } from '../../definitions/text.ts';
import { toRegex } from '../../definitions/values.ts';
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

/** An accented letter can be stored in two ways, which are the same text to a reader. */
const comparable = (text: string, ignoreCase: boolean): string =>
  (ignoreCase ? text.toLowerCase() : text).normalize();

export function contains(parts: string[], ignoreCase: boolean): Check {
  return onAnswer(['contains', 'to contain'], parts.map((part) => quote(part)).join(' and '), (answer) =>
    parts.every((part) => comparable(answer, ignoreCase).includes(comparable(part, ignoreCase))),
  );
}

export function notContains(parts: string[], ignoreCase: boolean): Check {
  return onAnswer(
    ['does not contain', 'not to contain'],
    parts.map((part) => quote(part)).join(' or '),
    (answer) => parts.every((part) => !comparable(answer, ignoreCase).includes(comparable(part, ignoreCase))),
  );
}

/** An answer never has white space at its ends, and a YAML block always does. */
export function equals(text: string, ignoreCase: boolean): Check {
  const wanted = comparable(text.trim(), ignoreCase);
  return onAnswer(['is', 'to be'], quote(text.trim()), (answer) => comparable(answer, ignoreCase) === wanted);
}

export function matchesRegex(source: string, ignoreCase: boolean): Check {
  const regex = toRegex(source, ignoreCase ? 'i' : '');
  return onAnswer(['matches', 'to match'], String(regex), (answer) => regex.test(answer));
}

export function fitsSchema(schema: Schema): Check {
  return {
    tools: [],
    async judge({ output }) {
      const value = parseJson(unfence(output));
      const fault = value === undefined ? 'it is not JSON' : (await schema.check(value)).fault;
      if (!fault) return { passed: true, reason: 'The answer fits the schema.' };
      return {
        passed: false,
        reason: `Expected the answer to fit the schema, but ${fault}: ${quote(output, 400)}.`,
      };
    },
  };
}
