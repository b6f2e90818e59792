/**
 * The ways in which a GGUF file stores numbers. Every weight of a model passes through these loops, so they
 * allocate nothing, and they round as 32-bit floats do, which gives the same bytes as llama.cpp.
 */
import { toHalf } from './half-float.ts';

export interface Encoding {
  /** Its number in a GGUF file. */
  id: number;
  blockValues: number;
  blockBytes: number;
  /** `values` holds whole blocks. */
  encode(values: Float32Array, output: Uint8Array): void;
}

const BLOCK = 32;
const WITHOUT_SIGN = 0x7fffffff;

function putHalf(output: Uint8Array, at: number, value: number): void {
  const half = toHalf(value);
  output[at] = half;
  output[at + 1] = half >>> 8;
}

/** The bits of floats without their signs are in the same order as their sizes. */
const bitsOf = (values: Float32Array): Int32Array =>
  new Int32Array(values.buffer, values.byteOffset, values.length);

/** The place of the first value that is furthest from zero, in the block at `start`. */
function largestIn(bits: Int32Array, start: number): number {
  let largest = 0;
  for (let at = start; at < start + BLOCK; at++) {
    const excess = ((bits[at] as number) & WITHOUT_SIGN) - largest;
    // This takes the larger of the two without a branch, which the processor would often guess wrong.
    largest += excess & ~(excess >> 31);
  }
  let at = start;
  while (((bits[at] as number) & WITHOUT_SIGN) !== largest) at++;
  return at;
}

/** A block is a scale, then a signed byte for each value. */
function encodeQ8(values: Float32Array, output: Uint8Array): void {
  const bits = bitsOf(values);
  for (let start = 0, to = 0; start < values.length; start += BLOCK) {
    const scale = Math.fround(Math.abs(values[largestIn(bits, start)] as number) / 127);
    const inverse = scale === 0 ? 0 : Math.fround(1 / scale);
    putHalf(output, to, scale);
    to += 2;
    for (let at = start; at < start + BLOCK; at++) {
      const steps = (Math.fround(Math.abs(values[at] as number) * inverse) + 0.5) | 0;
      const sign = (bits[at] as number) >> 31;
      output[to++] = (steps ^ sign) - sign;
    }
  }
}

/** The step from 0 to 15 that a scaled value falls on, where 8 stands for zero. */
function nibble(scaled: number): number {
  const step = Math.fround(Math.fround(scaled) + 8.5) | 0;
  return step - (step >> 4);
}

/** A block is a scale, then 16 bytes: its first half in their low bits, and its second in their high bits. */
function encodeQ4(values: Float32Array, output: Uint8Array): void {
  const bits = bitsOf(values);
  const half = BLOCK / 2;
  for (let start = 0, to = 0; start < values.length; start += BLOCK) {
    const scale = (values[largestIn(bits, start)] as number) / -8;
    const inverse = scale === 0 ? 0 : Math.fround(1 / scale);
    putHalf(output, to, scale);
    to += 2;
    for (let at = start; at < start + half; at++) {
      const low = nibble((values[at] as number) * inverse);
      const high = nibble((values[at + half] as number) * inverse);
      output[to++] = low | (high << 4);
    }
  }
}

function encodeF16(values: Float32Array, output: Uint8Array): void {
  for (let at = 0; at < values.length; at++) putHalf(output, at * 2, values[at] as number);
}

function encodeF32(values: Float32Array, output: Uint8Array): void {
  output.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
}

export const ENCODINGS = {
  F32: { id: 0, blockValues: 1, blockBytes: 4, encode: encodeF32 },
  F16: { id: 1, blockValues: 1, blockBytes: 2, encode: encodeF16 },
  Q4_0: { id: 2, blockValues: BLOCK, blockBytes: 2 + BLOCK / 2, encode: encodeQ4 },
  Q8_0: { id: 8, blockValues: BLOCK, blockBytes: 2 + BLOCK, encode: encodeQ8 },
} satisfies Record<string, Encoding>;

export const encodedBytes = ({ blockValues, blockBytes }: Encoding, values: number): number =>
  (values / blockValues) * blockBytes;
