/** An upload is a file on this machine only while something works on it, and each piece of work has its own. */

import { mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DefinitionError, EnsayoError, mapProblems, messageOf } from '../../definitions/errors.ts';
import { mapText } from '../../definitions/reason.ts';
import { inTurn } from '../../integrations/sql/turns.ts';
import type { FileFacts } from './bytes.ts';

export interface Loan {
  /** What messages call it. It is never part of a path. */
  name: string;
  format: FileFacts['format'];
  bytes: Buffer;
}

/** `withoutPath` gives a text in which the copy is called by the upload's name. Errors are given so already. */
export function lend<Result>(
  { name, format, bytes }: Loan,
  work: (path: string, withoutPath: (text: string) => string) => Promise<Result>,
): Promise<Result> {
  return inTurn('uploads', async () => {
    let folder: string | undefined;
    try {
      folder = await realpath(await mkdtemp(join(tmpdir(), 'ensayo-upload-')).catch(noRoom));
      const path = join(folder, `upload.${format}`);
      const withoutPath = renaming(path, folder, name);
      await writeFile(path, bytes).catch(noRoom);
      return await work(path, withoutPath).catch((error: unknown) => {
        throw reworded(error, withoutPath);
      });
    } finally {
      if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    }
  });
}

function noRoom({ code }: NodeJS.ErrnoException): never {
  throw new EnsayoError(
    'unreachable',
    `The server could not make a copy of the file (${code}). Tell its operator.`,
  );
}

function renaming(path: string, folder: string, name: string): (text: string) => string {
  return (text) =>
    text
      .replaceAll(pathToFileURL(path).href, () => name)
      .replaceAll(path, () => name)
      .replaceAll(`${pathToFileURL(folder).href}/`, '');
}

function reworded(error: unknown, change: (text: string) => string): unknown {
  if (error instanceof DefinitionError)
    return mapProblems(error, (problem) => ({ ...problem, message: mapText(problem.message, change) }));
  const message = change(messageOf(error));
  if (message === messageOf(error)) return error;
  return error instanceof EnsayoError ? new EnsayoError(error.code, message) : new Error(message);
}
