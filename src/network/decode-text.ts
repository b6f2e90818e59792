/**
 * Bytes as text, by one rule for files, API responses and web pages. Valid UTF-8 is UTF-8. Anything else is read as a
 * browser would read it: by its byte order mark, then by the character set that it declares, and else as Windows-1252.
 */
import { isAscii } from 'node:buffer';
import { createRequire } from 'node:module';
import { EnsayoError } from '../definitions/errors.ts';
import { reason } from '../definitions/reason.ts';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
type Decoder = InstanceType<typeof TextDecoder>;

/** What Excel and Notepad save. A file is not searched for a declaration, which could be part of its content. */
const FILE_CHARSET = 'windows-1252';
/** Any other type of content, such as JSON, is UTF-8 unless it says otherwise. */
const ANY_CHARSET = /^$|^text\/|xml/i;
/** Text in these character sets can be valid UTF-8 and mean something else. */
const LOOKS_LIKE_UTF8 = /^(?:utf-16|iso-2022)/i;

const load = createRequire(import.meta.url);

export class NotText extends EnsayoError {
  constructor() {
    super('not_text', reason('files.notText'));
  }
}

/** With `isCut`, the bytes may end in the middle of a character. */
function isUtf8(bytes: Uint8Array, isCut: boolean): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: isCut });
    return true;
  } catch {
    return false;
  }
}

function decoderFor(bytes: Uint8Array, charset: string | undefined, isCut: boolean): Decoder {
  if (isUtf8(bytes, isCut) && !LOOKS_LIKE_UTF8.test(charset ?? '')) return new TextDecoder();
  const { getEncoding }: typeof import('encoding-sniffer/sniffer') = load('encoding-sniffer/sniffer');
  // Node's own decoder lacks some character sets, and in some versions misreads Windows-1252.
  const standard: { TextDecoder: typeof TextDecoder } = load('@exodus/bytes/encoding.js');
  const encoding = getEncoding(bytes, { transportLayerEncodingLabel: charset, maxBytes: 2048 });
  return new standard.TextDecoder(encoding === 'replacement' ? 'utf-8' : encoding);
}

/** The body of a response. With `isCut`, a last character that was cut in two is left out. */
export function decodeBody(bytes: Uint8Array, contentType = '', isCut = false): string {
  const charset = /charset=["']?([\w-]+)/i.exec(contentType)?.[1];
  const label = charset ?? (ANY_CHARSET.test(contentType) ? undefined : 'utf-8');
  return decoderFor(bytes, label, isCut).decode(bytes, { stream: isCut });
}

function refuseBinary(text = ''): string {
  if (text.includes('\0')) throw new NotText();
  return text;
}

export const decodeText = (bytes: Uint8Array): string =>
  refuseBinary(decoderFor(bytes, FILE_CHARSET, false).decode(bytes));

/**
 * For a file of any length. ASCII says nothing about the character set, so that is decided by the first chunk that
 * holds anything else, together with the next one, in which a character that was cut in two ends.
 */
export async function* decodePieces(bytes: Bytes): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  let held: Buffer | undefined;
  for await (const chunk of bytes) {
    const sample = Buffer.concat(held ? [held, chunk] : [chunk]);
    if (held) decoder = decoderFor(sample, FILE_CHARSET, true);
    held = decoder || isAscii(sample) ? undefined : sample;
    if (!held) yield refuseBinary(decoder ? decoder.decode(sample, { stream: true }) : sample.toString());
  }
  yield held ? decodeText(held) : refuseBinary(decoder?.decode());
}
