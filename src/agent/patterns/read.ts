/** Reads a pattern for the place that it describes. One that nothing there could match is a DefinitionError. */

import { DefinitionError, within } from '../../definitions/errors.ts';
import { asText, isObject, type Json, type JsonObject, own } from '../../definitions/json.ts';
import { nameList, noSuchName } from '../../definitions/names.ts';
import { isNumeric } from '../../definitions/numbers.ts';
import { reason } from '../../definitions/reason.ts';
import { toRegex } from '../../definitions/values.ts';
import { readComparisons } from './comparisons.ts';
import type { Place } from './place.ts';
import { type Matcher, neverMatches, readPlainValue, wrongType } from './plain-values.ts';
import { bounded } from './regex.ts';

/** Objects match partially, at any depth. Lists match item by item, and anything else exactly. */
export function readPattern(pattern: Json, place: Place): Matcher {
  const asWritten = (): Matcher => readAsWritten(pattern, place);
  if (!place.takesTextOrTexts) return asWritten();
  // Where a tool takes one text or a list of them, as for the recipients of a mail, the two are the same to it.
  const isList = Array.isArray(pattern);
  return anyReading(asWritten, () => {
    const other = readAsWritten(isList && pattern.length === 1 ? (pattern[0] as Json) : [pattern], place);
    return (value) => Array.isArray(value) !== isList && other(value);
  });
}

function readAsWritten(pattern: Json, place: Place): Matcher {
  if (Array.isArray(pattern)) return readList(pattern, place);
  return isObject(pattern) ? readObject(pattern, place) : readPlainValue(pattern, place);
}

/** Gives the matcher, or the fault that says why nothing could match. */
export function matcherOrFault(read: () => Matcher): Matcher | DefinitionError {
  try {
    return read();
  } catch (error) {
    if (error instanceof DefinitionError) return error;
    throw error;
  }
}

/** Matches what any of the possible readings does. If none is possible, the first says why. */
function anyReading(...readings: (() => Matcher)[]): Matcher {
  const results = readings.map(matcherOrFault);
  const matchers = results.filter((result) => typeof result === 'function');
  if (matchers.length === 0) throw results[0];
  return (value) => matchers.some((matches) => matches(value));
}

function readList(pattern: Json[], place: Place): Matcher {
  const { length } = pattern;
  if (!place.allows('array')) throw neverMatches(reason('patterns.noList'));
  const fits =
    place.allowsWithin('array', ['minItems'], (least) => length < Number(least)) &&
    place.allowsWithin('array', ['maxItems'], (most) => length > Number(most));
  if (!fits) throw neverMatches(reason('patterns.listLength'));
  const items = pattern.map((item, index) => within([index], () => readPattern(item, place.item(index))));
  return (value) =>
    Array.isArray(value) && value.length === length && items.every((matches, index) => matches(value[index]));
}

function readObject(pattern: JsonObject, place: Place): Matcher {
  const { $gt, $lt, ...rest } = pattern;
  const matchers = Object.entries(rest).map(([key, operand]) => {
    const operator = own(OPERATORS, key);
    if (!operator && !place.allows('object')) throw wrongType(pattern, place);
    return within([key], () => (operator ? operator(operand, place) : readProperty(key, operand, place)));
  });
  if ($gt !== undefined || $lt !== undefined) matchers.push(readComparisons({ $gt, $lt }, place));
  const matchesAll: Matcher = (value) => value !== undefined && matchers.every((matches) => matches(value));
  if (!place.hasOnlyChoices || place.choices.some(matchesAll)) return matchesAll;
  throw neverMatches(reason('patterns.onlyChoices', { choices: nameList(place.choices.map(asText)) }));
}

function readProperty(key: string, pattern: Json, place: Place): Matcher {
  const inner = place.property(key);
  if (inner.isEmpty) throw neverMatches(noSuchName('argument', key, place.propertyNames));
  const matches = readPattern(pattern, inner);
  return (value) => isObject(value) && matches(own(value, key));
}

const OPERATORS: Record<string, (operand: Json, place: Place) => Matcher> = {
  $contains(operand, place) {
    const inText = (): Matcher => {
      if (!place.allows('string')) throw neverMatches(reason('patterns.cannotContain'));
      if (typeof operand === 'object' && !isNumeric(operand)) throw wrongType(operand, place);
      const holdsIt: Matcher = (value) => typeof value === 'string' && value.includes(String(operand));
      return orAnyItem(holdsIt, place);
    };
    const inList = (): Matcher => {
      const matches = readPattern(operand, place.item());
      return (value) => Array.isArray(value) && value.some((item) => matches(item));
    };
    return place.allows('array') ? anyReading(inList, inText) : inText();
  },
  $matches(operand, place) {
    if (!place.allows('string')) throw neverMatches(reason('patterns.cannotMatch'));
    const regex = bounded(toRegex(String(operand)));
    return orAnyItem((value) => typeof value === 'string' && regex.test(value), place);
  },
  $oneOf(operand, place) {
    const choices = (operand as Json[]).map((choice, index) =>
      within([index], () => readPattern(choice, place)),
    );
    if (choices.length === 0) throw neverMatches(reason('patterns.empty'));
    return (value) => choices.some((matches) => matches(value));
  },
};

/** Where a tool takes one text or a list of them, a search goes through them all. */
const orAnyItem = (matches: Matcher, place: Place): Matcher =>
  place.takesTextOrTexts
    ? (value) => (Array.isArray(value) ? value.some((item) => matches(item)) : matches(value))
    : matches;
