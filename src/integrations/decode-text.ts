/** Bytes as text, in the same way for every file that people write or save. */
import { isAscii } from 'node:buffer';
import { createRequire } from 'node:module';
import type * as Iconv from 'iconv-lite';
import type * as Jschardet from 'jschardet';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** What editors and spreadsheets save. Given more to choose from, a detector takes Portuguese for Russian. */
const ENCODINGS = ['utf-8', 'utf-16', 'cp1252'];

const load = createRequire(import.meta.url);

export class NotText extends Error {
  override readonly message = 'This is not a text file in a known encoding. Save it again as UTF-8.';
}

function decoderFor(bytes: Uint8Array): ReturnType<typeof Iconv.getDecoder> {
  const { chardet } = load('jschardet') as typeof Jschardet;
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  return (load('iconv-lite') as typeof Iconv).getDecoder((encoding ?? 'utf-8') as Iconv.Encoding);
}

function checked(text = ''): string {
  if (text.includes('\0')) throw new NotText();
  return text;
}

export function decodeText(bytes: Buffer): string {
  const decoder = decoderFor(bytes);
  return checked(decoder.write(bytes) + (decoder.end() ?? ''));
}

/**
 * For a file of any length. ASCII says nothing about the encoding, so the detector is given the first chunk that holds
 * anything else, together with the next one, in which a character that was cut in two ends.
 */
export async function* decodePieces(bytes: Bytes): AsyncGenerator<string> {
  let decoder: ReturnType<typeof decoderFor> | undefined;
  let held: Buffer | undefined;
  for await (const chunk of bytes) {
    const sample = Buffer.concat(held ? [held, chunk] : [chunk]);
    if (held) decoder = decoderFor(sample);
    held = decoder || isAscii(sample) ? undefined : sample;
    if (!held) yield checked(decoder ? decoder.write(sample) : sample.toString());
  }
  yield held ? decodeText(held) : checked(decoder?.end());
}
