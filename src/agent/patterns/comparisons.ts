/** The operators `$gt` and `$lt`. */

import { within } from '../../definitions/errors.ts';
import type { Json } from '../../definitions/json.ts';
import { compareNumbers, isNumeric, type Numeric, readWrittenNumber } from '../../definitions/numbers.ts';
import { reason } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import type { JsonType, Place } from './place.ts';
import { hasSeparators, type Matcher, momentIn, neverMatches, numberIn, wrongType } from './plain-values.ts';

const NUMBERS: JsonType[] = ['integer', 'number'];
/** A date with its year first, or the start of one. */
const ISO_DATE = /^\d{4}(?:-\d\d(?:-\d\d(?:T.*)?)?)?$/;
const YEAR_LAST = /^\d\d?[/.-]\d\d?[/.-]\d{4}(?!\d)/;
const VERSION = /^\d+(?:\.\d\d?){2,}$/;

const SIDES = {
  $gt: { sign: 1, limits: ['maximum', 'exclusiveMaximum'] },
  $lt: { sign: -1, limits: ['minimum', 'exclusiveMinimum'] },
};

/** An operand, as what it can be compared with. */
interface Bound {
  number: Numeric | undefined;
  text: string | undefined;
}

/** The two are read together, since each may leave the other no room. */
export function readComparisons({ $gt, $lt }: { $gt?: Json; $lt?: Json }, place: Place): Matcher {
  const above = $gt === undefined ? undefined : within(['$gt'], () => boundOf($gt, SIDES.$gt, place));
  const below = $lt === undefined ? undefined : within(['$lt'], () => boundOf($lt, SIDES.$lt, place));
  if (above && below && !leavesRoom(above, below, place))
    throw neverMatches(reason('patterns.nothingBetween', { low: quote($gt, 60), high: quote($lt, 60) }));
  return (value) => (!above || compare(value, above) > 0) && (!below || compare(value, below) < 0);
}

function boundOf(operand: Json, { sign, limits }: typeof SIDES.$gt, place: Place): Bound {
  const takesNumbers = NUMBERS.some((type) => place.allows(type));
  const given = typeof operand === 'string' ? numberIn(operand) : operand;
  const number = takesNumbers && isNumeric(given) ? given : undefined;
  const text = typeof operand === 'string' && place.allows('string') ? textBound(operand, place) : undefined;
  if (text !== undefined) return { number, text };
  if (number === undefined) {
    if (takesNumbers || !place.allows('string')) throw wrongType(operand, place);
    throw neverMatches(reason('patterns.textAgainstNumber'));
  }
  const isRuledOut = (limit: Numeric): boolean => sign * compareNumbers(number, limit) >= 0;
  if (NUMBERS.some((type) => place.allowsWithin(type, limits, isRuledOut))) return { number, text };
  throw neverMatches(reason('patterns.outOfRange', { bound: quote(operand, 60) }));
}

/** Undefined for an amount such as 1,000 or 12.50, whose order as text means nothing. */
function textBound(text: string, place: Place): string | undefined {
  if (place.hasFormat('date', 'date-time') ? !ISO_DATE.test(text) : YEAR_LAST.test(text))
    throw neverMatches(reason('patterns.ambiguousDate', { text: quote(text, 60) }));
  return hasSeparators(text) && !VERSION.test(text) ? undefined : text;
}

function leavesRoom(above: Bound, { number, text }: Bound, place: Place): boolean {
  if (text !== undefined && compare(text, above) > 0) return true;
  if (number === undefined || !(compare(number, above) > 0)) return false;
  const isWholeOnly =
    !place.allows('number') && typeof above.number === 'number' && typeof number === 'number';
  return !isWholeOnly || Math.floor(Number(above.number)) + 1 < number;
}

/** Positive when `value` is greater, negative when it is less, and NaN when they cannot be compared. */
function compare(value: Json | undefined, { number, text }: Bound): number {
  if (isNumeric(value) && number !== undefined) return compareNumbers(value, number);
  if (typeof value !== 'string' || text === undefined) return Number.NaN;
  // As text, 900 would come after 1000, and times in different zones would be out of order.
  const [amount, bound] = [readWrittenNumber(value), readWrittenNumber(text)];
  if (amount !== undefined && bound !== undefined) return compareNumbers(amount, bound);
  const later = momentIn(value) - momentIn(text);
  if (!Number.isNaN(later)) return later;
  return value === text ? 0 : value > text ? 1 : -1;
}
