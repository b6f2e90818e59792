/** The bytes of uploaded files. They are kept in the store, so that every machine has them. */

import { LRUCache } from 'lru-cache';
import { inMib } from '../../definitions/limits.ts';
import { reason } from '../../definitions/reason.ts';
import { definitionOf, type Entry } from '../entries/entry.ts';
import type { DefinitionOf } from '../entries/kinds.ts';
import type { Platform } from '../platform.ts';
import { Refusal } from '../refusal.ts';
import { now } from '../store/ids.ts';
import type { Trx } from '../store/tables.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { dropUnneeded } from './sweep.ts';

const MIB = 1024 * 1024;
export const FILE_BYTES = 32 * MIB;
export const ORGANISATION_BYTES = 256 * MIB;
const CACHED_BYTES = 64 * MIB;

export type FileEntry = Entry<'files'>;
export type FileDefinition = DefinitionOf<'files'>;

const cache = new LRUCache<string, Buffer>({
  maxSize: CACHED_BYTES,
  sizeCalculation: ({ length }) => length,
});

/** Undefined if they have been dropped, which they are only once no file and no run needs them. */
export async function readBytes(
  { db, sealer }: Platform,
  organisationId: string,
  file: FileEntry,
): Promise<Buffer | undefined> {
  const { sha256 } = definitionOf(file);
  const key = `${organisationId}/${sha256}`;
  const cached = cache.get(key);
  if (cached) return cached;
  const row = await db
    .selectFrom('uploads')
    .select('content')
    .where('organisation_id', '=', organisationId)
    .where('sha256', '=', sha256)
    .executeTakeFirst();
  const bytes = row && sealer.openBytes(row.content);
  cache.set(key, bytes);
  return bytes;
}

/** The file as it is now, with its bytes. `find` is asked again if the file changes while it is being read. */
export async function readLatest(
  platform: Platform,
  organisationId: string,
  find: (workspace: Workspace) => FileEntry,
): Promise<{ file: FileEntry; bytes: Buffer }> {
  for (let tried: FileEntry | undefined; ; ) {
    const file = find(await platform.workspaces.current(organisationId));
    if (file.id === tried?.id && file.revision === tried.revision)
      throw new Refusal(404, 'not_found', reason('files.bytesLost', { name: file.name }));
    const bytes = await readBytes(platform, organisationId, file);
    if (bytes) return { file, bytes };
    tried = file;
  }
}

/** Call it in the change that saves `file`. `workspace` holds the file already. */
export async function storeBytes(
  trx: Trx,
  { sealer }: Platform,
  workspace: Workspace,
  file: FileEntry,
  bytes: Buffer,
): Promise<void> {
  const files = workspace.list('files').map((each) => definitionOf(each));
  if (files.reduce((sum, each) => sum + each.bytes, 0) > ORGANISATION_BYTES) {
    const message = reason('files.organisationFull', { size: inMib(ORGANISATION_BYTES) });
    throw new Refusal(413, 'too_large', message, []);
  }
  const key = { organisation_id: workspace.organisation.id, sha256: definitionOf(file).sha256 };
  await trx
    .insertInto('uploads')
    .values({ ...key, retired_at: null, content: sealer.sealBytes(bytes) })
    .onConflict((clash) => clash.columns(['organisation_id', 'sha256']).doUpdateSet({ retired_at: null }))
    .execute();
}

/** Call it in the change that replaces or deletes `earlier`. `remaining` are the files after that change. */
export async function retireBytes(
  trx: Trx,
  organisationId: string,
  earlier: FileEntry,
  remaining: FileEntry[],
): Promise<void> {
  const { sha256 } = definitionOf(earlier);
  if (remaining.some(({ settings }) => settings.sha256 === sha256)) return;
  await trx
    .updateTable('uploads')
    .set({ retired_at: now() })
    .where('organisation_id', '=', organisationId)
    .where('sha256', '=', sha256)
    .execute();
  await dropUnneeded(trx, organisationId);
}
