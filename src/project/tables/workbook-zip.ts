/** An xlsx file is a ZIP archive of XML parts. This unpacks them within Ensayo's limits. */
import { Unzip, UnzipInflate } from 'fflate';
import { inMib, limits } from '../../definitions/limits.ts';
import { type ReasonOrText, reason } from '../../definitions/reason.ts';
import type { Bytes } from '../../network/decode-text.ts';
import { faultAt } from './rows.ts';

/** Each part by its path in the archive. */
export type Parts = Record<string, Buffer>;

/** A slice unpacks to at most about a thousand times its size, and the limit is checked after each. */
const SLICE_BYTES = 8 * 1024;

export const tooLarge = (table: string, limit: ReasonOrText): Error =>
  faultAt(table, reason('tables.workbookTooLarge', { limit }));

/** It counts what the parts really unpack to, since the sizes that an archive states may be false. */
export async function unpackParts(source: Bytes, table: string): Promise<Parts> {
  const parts = new Map<string, Uint8Array[]>();
  let unpackedBytes = 0;
  const unzip = new Unzip((entry) => {
    if (!/\.(?:xml|rels)$/.test(entry.name)) return;
    const chunks: Uint8Array[] = [];
    parts.set(entry.name, chunks);
    entry.ondata = (error, chunk) => {
      if (error) throw error;
      unpackedBytes += chunk.length;
      if (unpackedBytes > limits.workbookUnpackedBytes)
        throw tooLarge(table, reason('tables.sizeUnpacked', { size: inMib(limits.workbookUnpackedBytes) }));
      chunks.push(chunk);
    };
    entry.start();
  });
  unzip.register(UnzipInflate);

  let packedBytes = 0;
  for await (const chunk of source) {
    packedBytes += chunk.length;
    if (packedBytes > limits.fileBytes) throw tooLarge(table, inMib(limits.fileBytes));
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) unzip.push(chunk.subarray(at, at + SLICE_BYTES));
  }
  unzip.push(new Uint8Array(), true);
  return Object.fromEntries([...parts].map(([name, chunks]) => [name, Buffer.concat(chunks)]));
}
