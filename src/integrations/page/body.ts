/** A page's body as text: unpacked, cut at its limit, and read in its own character set. */
import type { IncomingMessage } from 'node:http';
import { unpacked } from '../../network/unpack.ts';

/** Counted after unpacking, since a small response can unpack to any size. */
export const PAGE_BYTES = 4 * 1024 * 1024;

const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };
/** How far into a page its own declaration of a character set is looked for. */
const DECLARATION_BYTES = 2048;

export async function readBody(response: IncomingMessage): Promise<{ text: string; isCut: boolean }> {
  const buffer = Buffer.allocUnsafe(PAGE_BYTES + 1);
  let length = 0;
  for await (const chunk of unpacked(response)) {
    length += (chunk as Buffer).copy(buffer, length);
    if (length > PAGE_BYTES) break;
  }
  const bytes = buffer.subarray(0, Math.min(length, PAGE_BYTES));
  const decoder = decoderFor(charsetOf(bytes, response.headers['content-type'] ?? ''));
  // As a stream, so that a character which the cut has split is left out.
  return { text: decoder.decode(bytes, { stream: true }), isCut: length > PAGE_BYTES };
}

function charsetOf(bytes: Buffer, contentType: string): string | undefined {
  const start = bytes.toString('hex', 0, 3);
  return (
    Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark))?.[1] ??
    /charset=["']?([\w-]+)/i.exec(contentType)?.[1] ??
    /<(?:meta[^>]+charset|\?xml[^>]+encoding)=["']?([\w-]+)/i.exec(
      bytes.toString('latin1', 0, DECLARATION_BYTES),
    )?.[1]
  );
}

function decoderFor(charset: string | undefined): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(charset);
  } catch {
    return new TextDecoder();
  }
}
