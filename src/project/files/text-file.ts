import { createReadStream, readFileSync, statSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { DefinitionError, messageOf } from '../../definitions/errors.ts';
import { inMib, limits } from '../../definitions/limits.ts';

/** A file as messages name it: from the current folder, when it is inside that. */
export function shownPath(file: string): string {
  const short = relative(process.cwd(), file);
  return short.startsWith('..') || isAbsolute(short) ? file : short;
}

export function faultInFile(file: string, line: number | undefined, message: string): DefinitionError {
  return new DefinitionError([{ place: shownPath(file) + (line ? `:${line}` : ''), path: [], message }]);
}

const utf8 = (): InstanceType<typeof TextDecoder> => new TextDecoder('utf-8', { fatal: true });

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export const isEncodingFault = (error: unknown): boolean =>
  (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';

export async function* decodeUtf8(bytes: Bytes): AsyncGenerator<string> {
  const decoder = utf8();
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

export async function* readBytes(file: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(file);
  } catch (error) {
    throw unreadable(file, error);
  }
}

function unreadable(file: string, error: unknown): unknown {
  if (error instanceof DefinitionError) return error;
  const message = isEncodingFault(error)
    ? 'This file is not UTF-8. Save it again with that encoding.'
    : messageOf(error);
  return faultInFile(file, undefined, message);
}

export function readTextFile(file: string, maxBytes: number = limits.fileBytes): string {
  try {
    if (statSync(file).size <= maxBytes) return utf8().decode(readFileSync(file));
  } catch (error) {
    throw unreadable(file, error);
  }
  const advice =
    maxBytes === limits.fileBytes ? ' Keep scenarios in a JSON Lines file, which may be of any length.' : '';
  throw faultInFile(file, undefined, `This file passes the limit of ${inMib(maxBytes)}.${advice}`);
}

/** The lines of a file of any length, each with its number. */
export async function* readLines(
  file: string,
  maxChars: number = limits.fileBytes,
): AsyncGenerator<{ text: string; line: number }> {
  let line = 1;
  let unfinished = '';
  try {
    for await (const piece of decodeUtf8(readBytes(file))) {
      const [first = '', ...others] = piece.split('\n');
      unfinished += first;
      if (unfinished.length > maxChars) {
        throw faultInFile(file, line, `This line passes the limit of ${inMib(maxChars)}.`);
      }
      for (const next of others) {
        yield { text: unfinished, line: line++ };
        unfinished = next;
      }
    }
    yield { text: unfinished, line };
  } catch (error) {
    throw unreadable(file, error);
  }
}
