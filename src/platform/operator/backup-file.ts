/**
 * A backup is gzip of JSON Lines, the same for both stores: a heading, then each table's name and columns followed by
 * a list for each of its rows, and last the number of rows. Bytes are `{ base64 }`.
 */
import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { Readable, pipeline as startPipeline } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import * as z from 'zod';
import { EnsayoError, messageOf } from '../../definitions/errors.ts';
import { isObject, parseJson, writeJson } from '../../definitions/json.ts';
import type { Cell } from '../store/introspection.ts';

export const BACKUP_FORMAT = 1;
const NEWLINE = 0x0a;
/** Lines go to the compressor in pieces of about this size. */
const PIECE_CHARS = 256 * 1024;

const heading = z.object({
  ensayo: z.literal('backup'),
  format: z.int(),
  storeFormat: z.int().min(1),
  madeAt: z.string(),
  /** Shows whether a key is the right one, without revealing it. */
  keyProof: z.string(),
});

const line = z.union([
  z.array(z.union([z.string(), z.number(), z.null(), z.object({ base64: z.string() })])),
  z.object({ table: z.string(), columns: z.array(z.string()).min(1) }),
  z.object({ rows: z.int() }),
]);

export type Heading = z.output<typeof heading>;
export type Line = z.output<typeof line>;
type StoredCell = Extract<Line, unknown[]>[number];

export const toStored = (cell: Cell): StoredCell =>
  Buffer.isBuffer(cell) ? { base64: cell.toString('base64') } : cell;

export const fromStored = (cell: StoredCell): Cell =>
  typeof cell === 'object' && cell !== null ? Buffer.from(cell.base64, 'base64') : cell;

export const damaged = (file: string, cause: string): EnsayoError =>
  new EnsayoError('damaged_backup', `${file} is not a whole Ensayo backup: ${cause}. Use another copy.`);

/** The file is replaced whole or not at all. */
export async function writeBackup(file: string, lines: AsyncIterable<Heading | Line>): Promise<void> {
  async function* pieces(): AsyncIterable<string> {
    let piece = '';
    for await (const each of lines) {
      piece += `${writeJson(each)}\n`;
      if (piece.length < PIECE_CHARS) continue;
      yield piece;
      piece = '';
    }
    yield piece;
  }
  const partial = `${file}.${process.pid}.partial`;
  try {
    const output = createWriteStream(partial, { mode: 0o600, flush: true });
    await pipeline(Readable.from(pieces(), { objectMode: false }), createGzip(), output);
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true });
    throw new EnsayoError('cannot_save', `${file} cannot be saved: ${messageOf(error)}.`);
  }
}

/** Whether the file is whole is known only once all of `lines` have been read. */
export async function readBackup(file: string): Promise<Heading & { lines: AsyncIterable<Line> }> {
  const values = valuesIn(file);
  const { value: first } = await values.next();
  if (isObject(first) && first.ensayo === 'backup' && first.format !== BACKUP_FORMAT) {
    throw new EnsayoError(
      'unknown_format',
      `${file} is a backup of format ${first.format}, and this Ensayo reads format ${BACKUP_FORMAT}. It needs a later Ensayo.`,
    );
  }
  const { data } = heading.safeParse(first);
  if (!data) throw damaged(file, 'it does not begin as one');
  async function* lines(): AsyncIterable<Line> {
    for await (const value of values) {
      const read = line.safeParse(value).data;
      if (!read) throw damaged(file, 'one of its lines cannot be read');
      yield read;
    }
  }
  return { ...data, lines: lines() };
}

async function* valuesIn(file: string): AsyncGenerator<unknown> {
  // A failure of either stream ends the loop below with its error.
  const bytes: AsyncIterable<Buffer> = startPipeline(createReadStream(file), createGunzip(), () => {});
  let pending: Buffer[] = [];
  try {
    for await (let chunk of bytes) {
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE)) {
        yield parseJson(Buffer.concat([...pending, chunk.subarray(0, end)]).toString());
        [pending, chunk] = [[], chunk.subarray(end + 1)];
      }
      pending.push(chunk);
    }
  } catch (error) {
    if (isObject(error) && String(error.code).startsWith('Z_')) throw damaged(file, messageOf(error));
    throw new EnsayoError('cannot_read', `${file} cannot be read: ${messageOf(error)}.`);
  }
}
