import { createReadStream, readFileSync, statSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { DefinitionError } from '../../definitions/errors.ts';
import { causeOf } from '../../definitions/failures.ts';
import { inMib, limits } from '../../definitions/limits.ts';
import { type ReasonOrText, sentences } from '../../definitions/reason.ts';
import { decodePieces, decodeText } from '../../network/decode-text.ts';

/** A file as messages name it: from the current folder, when it is inside that. */
export function shownPath(file: string): string {
  const short = relative(process.cwd(), file);
  return short.startsWith('..') || isAbsolute(short) ? file : short;
}

export const LINE_END = /\r\n?|\n/;

/** Text that is copied from a chat often comes between the two lines of a Markdown fence. */
export const isFence = (line: string): boolean => /^\s*```[\w-]*\s*$/.test(line);

export function faultInFile(file: string, message: ReasonOrText, line?: number): DefinitionError {
  const place = shownPath(file) + (line ? `:${line}` : '');
  return new DefinitionError([{ place, row: line, path: [], message }]);
}

export async function* readBytes(file: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(file);
  } catch (error) {
    throw unreadable(file, error);
  }
}

const unreadable = (file: string, error: unknown): unknown =>
  error instanceof DefinitionError ? error : faultInFile(file, causeOf(error));

export function readTextFile(file: string, maxBytes: number = limits.fileBytes): string {
  try {
    if (statSync(file).size <= maxBytes) return decodeText(readFileSync(file));
  } catch (error) {
    throw unreadable(file, error);
  }
  const advice =
    maxBytes === limits.fileBytes ? 'Keep scenarios in a JSON Lines file, which may be of any length.' : '';
  throw faultInFile(file, sentences(`This file passes the limit of ${inMib(maxBytes)}.`, advice));
}

/** The lines of a file of any length, each with its number. */
export async function* readLines(
  file: string,
  maxChars: number = limits.fileBytes,
): AsyncGenerator<{ text: string; line: number }> {
  let line = 1;
  let unfinished = '';
  let endedInCr = false;
  try {
    for await (const piece of decodePieces(readBytes(file))) {
      // A CRLF may be divided between two pieces.
      const [first = '', ...others] = (endedInCr ? piece.replace(/^\n/, '') : piece).split(LINE_END);
      endedInCr = piece.endsWith('\r');
      unfinished += first;
      if (unfinished.length > maxChars) {
        throw faultInFile(file, `This line passes the limit of ${inMib(maxChars)}.`, line);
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
