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
import { now } from '../store/ids.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { FILE_BYTES, type FileEntry, readLatest, retireBytes, sha256Of, storeBytes } from './bytes.ts';
import { lend } from './lend.ts';

type RunStatement = (path: string) => Promise<Json>;

export class UploadedDatabase {
  readonly #platform: Platform;
  readonly #organisationId: string;
  readonly #file: FileEntry;

  constructor(platform: Platform, organisationId: string, file: FileEntry) {
    this.#platform = platform;
    this.#organisationId = organisationId;
    this.#file = file;
  }

  async read(ask: RunStatement): Promise<Json> {
    const { file, bytes } = await this.#latest();
    return lend({ name: file.name, format: 'sqlite', bytes }, ask);
  }

  /**
   * The statement runs on a copy, which replaces the file unless the file has changed meanwhile. In that case the copy is
   * thrown away and the statement runs again, so it has its effect once or not at all.
   */
  write(ask: RunStatement, signal: AbortSignal): Promise<Json> {
    const attempts = async (): Promise<Json> => {
      for (;;) {
        signal.throwIfAborted();
        const { file, bytes } = await this.#latest();
        const { output, written } = await lend({ name: file.name, format: 'sqlite', bytes }, async (path) => {
          const output = await ask(path);
          if ((await stat(path)).size <= FILE_BYTES) return { output, written: await readFile(path) };
          throw failure('files.databaseTooLarge', { name: file.name, size: inMib(FILE_BYTES) });
        });
        if (written.equals(bytes) || (await this.#replace(file, written, signal))) return output;
      }
    };
    return queued(`writes to ${this.#file.id}`, attempts, 1);
  }

  #latest(): ReturnType<typeof readLatest> {
    return readLatest(this.#platform, this.#organisationId, (workspace) => this.#findIn(workspace));
  }

  #findIn(workspace: Workspace): FileEntry {
    const file = workspace.find('files', this.#file.name);
    if (file?.id === this.#file.id) return file;
    throw new EnsayoError('unreachable', reason('files.deleted', { name: this.#file.name }));
  }

  #replace(read: FileEntry, bytes: Buffer, signal: AbortSignal): Promise<boolean> {
    const settings = { ...read.settings, sha256: sha256Of(bytes), bytes: bytes.length };
    return this.#platform.workspaces.change(this.#organisationId, async (trx, workspace) => {
      signal.throwIfAborted();
      const earlier = this.#findIn(workspace);
      if (earlier.revision !== read.revision) return false;
      const file = { ...earlier, settings, revision: earlier.revision + 1, savedAt: now() };
      const after = workspace.with(file);
      await writeEntry(trx, this.#organisationId, file, this.#platform.sealer);
      await storeBytes(trx, this.#platform, after, file, bytes);
      await retireBytes(trx, this.#organisationId, earlier, after.list('files'));
      return true;
    });
  }
}
