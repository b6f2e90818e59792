/** 16-bit floating point numbers, which Node 20 has no array for. */

const value = new Float32Array(1);
const valueBits = new Uint32Array(value.buffer);

const INFINITY = 0x7c00;
const SMALLEST_STEP = 2 ** -24;
/** A sum of this size has no room for a fraction, so adding it rounds to a whole number, ties to even. */
const ROUNDER = 2 ** 52;

/** The bits of the nearest half float. A tie goes to the even one. */
export function toHalf(number: number): number {
  value[0] = number;
  const bits = valueBits[0] as number;
  const sign = (bits >>> 16) & 0x8000;
  const size = bits & 0x7fffffff;
  const exponent = (size >>> 23) - 127;
  if (exponent < -14) return sign | (Math.abs(value[0]) / SMALLEST_STEP + ROUNDER - ROUNDER);
  if (exponent > 15) return sign | (Number.isNaN(number) ? INFINITY | 0x200 : INFINITY);
  const rounded = (size + 0xfff + ((size >>> 13) & 1)) >>> 13;
  return sign | (rounded - ((127 - 15) << 10));
}

export function fromHalf(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >>> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0) return sign * fraction * SMALLEST_STEP;
  if (exponent === 0x1f) return fraction === 0 ? sign * Number.POSITIVE_INFINITY : Number.NaN;
  return sign * (0x400 + fraction) * 2 ** (exponent - 25);
}
