/** A file's lines with their places, so that one can be read again without holding the file in memory. */
import { readSync } from 'node:fs';

/** In bytes. */
export type Span = [start: number, end: number];

const NEWLINE = 10;
const CHUNK_BYTES = 65_536;

/** With `wholeOnly`, a last line that has no line break is left out. */
export function* spansOf(descriptor: number, { wholeOnly }: { wholeOnly: boolean }): Generator<Span> {
  const buffer = Buffer.alloc(CHUNK_BYTES);
  let [start, position] = [0, 0];
  for (;;) {
    const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, CHUNK_BYTES, position));
    if (chunk.length === 0) break;
    for (let at = chunk.indexOf(NEWLINE); at !== -1; at = chunk.indexOf(NEWLINE, at + 1)) {
      yield [start, position + at + 1];
      start = position + at + 1;
    }
    position += chunk.length;
  }
  if (start < position && !wholeOnly) yield [start, position];
}

export function bytesAt(descriptor: number, [start, end]: Span): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

export const textAt = (descriptor: number, span: Span): string => utf8.decode(bytesAt(descriptor, span));
