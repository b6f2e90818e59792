/** JSON's numbers have any length, and JavaScript's do not. This keeps the digits that a `number` would round. */

/**
 * A number with more digits than a `number` holds, such as 0.12345678901234567890123, or beyond its range, such
 * as 1e400. In arithmetic it is the nearest `number`; as text, it has all its digits.
 */
export class LongDecimal extends Number {
  /** How often JSON.stringify has met one. It tells `writeJson` that the quick way would not do. */
  static timesWritten = 0;

  readonly digits: string;

  constructor(digits: string) {
    super(digits);
    this.digits = digits;
  }

  override toString(): string {
    return this.digits;
  }

  /** Before Node 21, JSON.stringify can keep the digits only as text. */
  toJSON(): unknown {
    LongDecimal.timesWritten++;
    // biome-ignore lint/style/noRestrictedGlobals: This is for a program's own JSON.stringify.
    return (JSON as { rawJSON?(text: string): unknown }).rawJSON?.(this.digits) ?? this.digits;
  }
}

export type LongNumber = bigint | LongDecimal;
export type Numeric = number | LongNumber;

export const isLongNumber = (value: unknown): value is LongNumber =>
  typeof value === 'bigint' || value instanceof LongDecimal;

export const isNumeric = (value: unknown): value is Numeric =>
  typeof value === 'number' || isLongNumber(value);

const NUMBER = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;

/** The time to make a bigint grows faster than its length, so a longer integer is kept as its digits. */
const INTEGER = /^(-?\d{1,10000})(?:\.0+)?$/;

/** The exact value of a number in JSON's spelling. Undefined when `text` is not one. */
export function readNumber(text: string): Numeric | undefined {
  if (!NUMBER.test(text)) return undefined;
  const nearest = Number(text);
  const integer = INTEGER.exec(text)?.[1];
  if (integer) return Number.isSafeInteger(nearest) ? nearest : BigInt(integer);
  const isHeld = Number.isFinite(nearest) && compareSpellings(text, String(nearest)) === 0;
  return isHeld ? nearest : new LongDecimal(text);
}

const WRITTEN = /^(?:\+|(-))?(?=\.?\d)(\d*)(?:\.(\d*))?(e[+-]?\d+)?$/i;

/** As `readNumber`, but also for spellings that people and YAML allow: +5, 007, .5 and 5. */
export function readWrittenNumber(text: string): Numeric | undefined {
  const [written, minus = '', whole = '', fraction, exponent = ''] = WRITTEN.exec(text) ?? [];
  if (!written) return undefined;
  return readNumber(`${minus}${whole.replace(/^0+/, '') || 0}${fraction ? `.${fraction}` : ''}${exponent}`);
}

/** Whether `value` looks like a long integer that JSON.parse has read, and so may have rounded. */
export const mayBeRounded = (value: unknown): boolean =>
  typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER && /\d{15}/.test(String(value));

export function isWhole(number: Numeric): boolean {
  if (!(number instanceof LongDecimal)) return typeof number === 'bigint' || Number.isInteger(number);
  const { digits, exponent } = partsOf(number.digits);
  return digits.length <= exponent;
}

export function isMultiple(number: Numeric, unit: Numeric): boolean {
  const [value, step] = [partsOf(String(number)), partsOf(String(unit))];
  const zeros = value.exponent - value.digits.length - (step.exponent - step.digits.length);
  if (value.sign === 0 || zeros < 0) return value.sign === 0;
  // Each digit of the unit brings at most four twos or fives, so further zeros change nothing.
  return (
    BigInt(value.digits + '0'.repeat(Math.min(zeros, 4 * step.digits.length))) % BigInt(step.digits) === 0n
  );
}

/** Negative when `one` is less, zero when they are equal, and positive when it is greater. */
export function compareNumbers(one: Numeric, other: Numeric): number {
  const [first, second] = [Number(one), Number(other)];
  if (first !== second) return first - second;
  return compareSpellings(String(one), String(other));
}

function compareSpellings(one: string, other: string): number {
  const [first, second] = [partsOf(one), partsOf(other)];
  if (first.sign !== second.sign || first.sign === 0) return first.sign - second.sign;
  if (first.exponent !== second.exponent) return first.sign * (first.exponent - second.exponent);
  return first.digits === second.digits ? 0 : first.sign * (first.digits < second.digits ? -1 : 1);
}

/** The number is `sign` × 0.`digits` × 10 ^ `exponent`, and its digits have no zero at either end. */
function partsOf(text: string): { sign: number; digits: string; exponent: number } {
  const [, minus, whole = '', fraction = '', exponent = '0'] = NUMBER.exec(text) ?? [];
  const all = whole + fraction;
  const start = all.search(/[1-9]/);
  if (start < 0) return { sign: 0, digits: '', exponent: 0 };
  let end = all.length;
  while (all[end - 1] === '0') end--;
  return {
    sign: minus ? -1 : 1,
    digits: all.slice(start, end),
    exponent: whole.length - start + Number(exponent),
  };
}
