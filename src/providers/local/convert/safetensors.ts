/** Reads safetensors files: the length of a header, the header in JSON, then every tensor's numbers. */

import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { z } from 'zod';
import { own } from '../../../definitions/json.ts';
import { reason } from '../../../definitions/reason.ts';
import { valueCount } from './gguf-header.ts';
import { fromHalf } from './half-float.ts';
import { checked, parseJson } from './json-file.ts';
import { damaged, unsupported } from './problem.ts';

interface NumberType {
  bytes: number;
  decode(input: ArrayBufferLike, values: Float32Array): void;
}

export interface StoredTensor {
  name: string;
  shape: number[];
  type: NumberType;
  file: string;
  start: number;
}

const MOST_HEADER_BYTES = 100_000_000;

function decodeBF16(input: ArrayBufferLike, values: Float32Array): void {
  const upperHalves = new Uint16Array(input);
  const bits = new Int32Array(values.buffer);
  for (let at = 0; at < values.length; at++) bits[at] = (upperHalves[at] as number) << 16;
}

let everyHalf: Float32Array | undefined;

function decodeF16(input: ArrayBufferLike, values: Float32Array): void {
  everyHalf ??= Float32Array.from({ length: 0x10000 }, (_, bits) => fromHalf(bits));
  const table = everyHalf;
  const halves = new Uint16Array(input);
  for (let at = 0; at < values.length; at++) values[at] = table[halves[at] as number] as number;
}

const NUMBER_TYPES: Record<string, NumberType> = {
  BF16: { bytes: 2, decode: decodeBF16 },
  F16: { bytes: 2, decode: decodeF16 },
  F32: { bytes: 4, decode: (input, values) => values.set(new Float32Array(input, 0, values.length)) },
};

const count = z.int().nonnegative();
const entry = z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) });

/** `read` gives the file's bytes from `start` up to `end`, so a file need not be on disk to be looked at. */
export async function listTensors(
  { name: shown, path: file, bytes: fileBytes }: { name: string; path: string; bytes: number },
  read: (start: number, end: number) => Promise<Buffer>,
): Promise<StoredTensor[]> {
  const dataStart = fileBytes < 8 ? 8 : 8 + Number((await read(0, 8)).readBigUInt64LE());
  if (dataStart <= 8 || dataStart > Math.min(fileBytes, MOST_HEADER_BYTES))
    throw damaged('local.notSafetensors', { file: shown });
  const header = parseJson(reason('local.headerOf', { file: shown }), (await read(8, dataStart)).toString());
  const { __metadata__, ...tensors } = checked(shown, z.record(z.string(), z.unknown()), header);
  return Object.entries(checked(shown, z.record(z.string(), entry), tensors)).map(([name, tensor]) => {
    const { dtype, shape } = tensor;
    const [start, end] = tensor.data_offsets;
    const type = own(NUMBER_TYPES, dtype);
    if (!type)
      throw unsupported('local.quantised', {
        evidence: reason('local.tensorType', { tensor: name, type: dtype }),
      });
    if (dataStart + end > fileBytes || end - start !== valueCount(shape) * type.bytes)
      throw damaged('local.partialTensor', { file: shown, tensor: name });
    return { name, shape, type, file, start: dataStart + start };
  });
}

export async function tensorsInFile(file: string): Promise<StoredTensor[]> {
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    return await listTensors({ name: basename(file), path: file, bytes: size }, async (start, end) => {
      const { buffer } = await handle.read(Buffer.alloc(end - start), 0, end - start, start);
      return buffer;
    });
  } finally {
    await handle.close();
  }
}

/** A tensor's values, `pieceValues` at a time. Each piece overwrites the one before. */
export async function* readValues(tensor: StoredTensor, pieceValues: number): AsyncGenerator<Float32Array> {
  const { type, file, start } = tensor;
  const total = valueCount(tensor.shape);
  const values = new Float32Array(Math.min(pieceValues, total));
  const input = new Uint8Array(values.length * type.bytes);
  const handle = await open(file);
  try {
    for (let done = 0; done < total; done += pieceValues) {
      const piece = values.subarray(0, total - done);
      const length = piece.length * type.bytes;
      const { bytesRead } = await handle.read(input, 0, length, start + done * type.bytes);
      if (bytesRead < length)
        throw damaged('local.partialTensor', { file: basename(file), tensor: tensor.name });
      type.decode(input.buffer, piece);
      yield piece;
    }
  } finally {
    await handle.close();
  }
}
