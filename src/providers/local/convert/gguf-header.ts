/** The start of a GGUF file, version 3: facts about the model, then where each tensor is. */
import { type Encoding, encodedBytes } from './encodings.ts';

/** A value as it is written: the number of its type, then its bytes. */
type Value = Buffer;
/** A key without a value is left out. */
export type Metadata = Record<string, Value | undefined>;

export interface TensorInfo {
  name: string;
  /** Rows first, as safetensors has it. */
  shape: number[];
  encoding: Encoding;
}

const TYPES = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const ALIGNMENT = 32;

const bytesOf = (numbers: ArrayBufferView): Buffer => Buffer.from(numbers.buffer);
const word = (number: number): Buffer => bytesOf(Uint32Array.of(number));
const long = (number: number): Buffer => bytesOf(BigUint64Array.of(BigInt(number)));

function texts(items: string[]): Buffer {
  const bytes = Buffer.alloc(items.reduce((sum, item) => sum + 8 + Buffer.byteLength(item), 0));
  let at = 0;
  for (const item of items) {
    const length = bytes.write(item, at + 8);
    bytes.writeUInt32LE(length, at);
    at += 8 + length;
  }
  return bytes;
}

const typed = (type: number, bytes: Buffer): Value => Buffer.concat([word(type), bytes]);
const array = (type: number, length: number, bytes: Buffer): Value =>
  Buffer.concat([word(TYPES.array), word(type), long(length), bytes]);

export const uint32 = (value: number): Value => typed(TYPES.uint32, word(value));
export const float32 = (value: number): Value => typed(TYPES.float32, bytesOf(Float32Array.of(value)));
export const bool = (value: boolean): Value => typed(TYPES.bool, Buffer.of(Number(value)));
export const string = (value: string): Value => typed(TYPES.string, texts([value]));
export const strings = (values: string[]): Value => array(TYPES.string, values.length, texts(values));
export const int32s = (values: Int32Array): Value => array(TYPES.int32, values.length, bytesOf(values));
export const float32s = (values: Float32Array): Value => array(TYPES.float32, values.length, bytesOf(values));

export const valueCount = (shape: number[]): number => shape.reduce((count, size) => count * size, 1);
export const tensorBytes = ({ shape, encoding }: TensorInfo): number =>
  encodedBytes(encoding, valueCount(shape));

/** What follows the header, and each tensor, so that the next one is aligned. */
export const padding = (bytes: number): Buffer => Buffer.alloc((ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT);

export function ggufHeader(metadata: Metadata, tensors: TensorInfo[]): Buffer {
  const facts = Object.entries(metadata).flatMap(([key, value]) =>
    value ? [Buffer.concat([texts([key]), value])] : [],
  );
  const parts = [Buffer.from('GGUF'), word(3), long(tensors.length), long(facts.length), ...facts];
  let offset = 0;
  for (const tensor of tensors) {
    const { name, shape, encoding } = tensor;
    const sizes = shape.map(long).reverse();
    parts.push(texts([name]), word(shape.length), ...sizes, word(encoding.id), long(offset));
    offset += tensorBytes(tensor) + padding(tensorBytes(tensor)).length;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, padding(header.length)]);
}
