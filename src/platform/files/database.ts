/** An uploaded SQLite file as the real database of a tool, which any machine may read or write at any moment. */

import { readFile, stat } from 'node:fs/promises';
import { EnsayoError } from '../../definitions/errors.ts';
import { failure } from '../../definitions/failures.ts';
import type { Json } from '../../definitions/json.ts';
import { inMib } from '../../definitions/limits.ts';
import { reason } from '../../definitions/reason.ts';
import { queued } from '../../integrations/sql/concurrency.ts';
import { writeEntry } from '../entries/entry.ts';
import type { Platform } from '../platform.ts';
import { sha256Of } from '../store/hash.ts';
import { now } from '../store/ids.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { FILE_BYTES, type FileEntry, readLatest, retireBytes, storeBytes } from './bytes.ts';
import { lend } from './lend.ts';

type RunStatement = (path: string) => Promise<Json>;

interface UploadedDatabase {
  read(ask: RunStatement): Promise<Json>;
  write(ask: RunStatement, signal: AbortSignal): Promise<Json>;
}

export function uploadedDatabase(
  platform: Platform,
  organisationId: string,
  { id, name }: FileEntry,
): UploadedDatabase {
  async function read(ask: RunStatement): Promise<Json> {
    const { bytes } = await readLatest(platform, organisationId, findIn);
    return lend({ name, format: 'sqlite', bytes }, ask);
  }

  /**
   * The statement runs on a copy, which replaces the file unless the file has changed meanwhile. In that case the copy is
   * thrown away and the statement runs again, so it has its effect once or not at all.
   */
  async function write(ask: RunStatement, signal: AbortSignal): Promise<Json> {
    for (;;) {
      signal.throwIfAborted();
      const { file, bytes } = await readLatest(platform, organisationId, findIn);
      const { output, written } = await lend({ name, format: 'sqlite', bytes }, async (path) => {
        const output = await ask(path);
        if ((await stat(path)).size <= FILE_BYTES) return { output, written: await readFile(path) };
        throw failure('files.databaseTooLarge', { name, size: inMib(FILE_BYTES) });
      });
      if (written.equals(bytes) || (await replace(file, written, signal))) return output;
    }
  }

  function findIn(workspace: Workspace): FileEntry {
    const file = workspace.find('files', name);
    if (file?.id === id) return file;
    throw new EnsayoError('unreachable', reason('files.deleted', { name }));
  }

  function replace(seen: FileEntry, bytes: Buffer, signal: AbortSignal): Promise<boolean> {
    const settings = { ...seen.settings, sha256: sha256Of(bytes), bytes: bytes.length };
    return platform.workspaces.change(organisationId, async (trx, workspace) => {
      signal.throwIfAborted();
      const earlier = findIn(workspace);
      if (earlier.revision !== seen.revision) return false;
      const file = { ...earlier, settings, revision: earlier.revision + 1, savedAt: now() };
      const after = workspace.with(file);
      await writeEntry(trx, organisationId, file, platform.sealer);
      await storeBytes(trx, platform, after, file, bytes);
      await retireBytes(trx, organisationId, earlier, after.list('files'));
      return true;
    });
  }

  return { read, write: (ask, signal) => queued(`writes to ${id}`, () => write(ask, signal), 1) };
}
