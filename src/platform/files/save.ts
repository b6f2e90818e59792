/** Uploading and deleting a file. */

import { invalid } from '../../definitions/errors.ts';
import { reason } from '../../definitions/reason.ts';
import type { Actor } from '../access/roles.ts';
import { definitionOf } from '../entries/entry.ts';
import { deleteEntry, draftOf, type Named, type Saved, saveEntry } from '../entries/save.ts';
import type { Platform } from '../platform.ts';
import { type FileEntry, retireBytes, storeBytes } from './bytes.ts';
import { inspect } from './inspect.ts';
import { FORMAT_NAMES } from './uses.ts';

export async function saveFile(
  platform: Platform,
  actor: Actor,
  named: Named,
  bytes: Buffer,
): Promise<Saved> {
  const { workspaces } = platform;
  // A bad name or a stale ETag is refused before the file is opened.
  const blank = { sha256: '', bytes: 0, format: 'other' };
  draftOf(await workspaces.current(actor.organisationId), actor, { ...named, settings: blank });
  const facts = await inspect(named.name, bytes);
  return saveEntry(platform, actor, {
    ...named,
    settings: facts,
    async alongside(trx, { entry, earlier: replaced }) {
      const [file, earlier] = [entry as FileEntry, replaced as FileEntry | undefined];
      const workspace = (await workspaces.current(actor.organisationId, trx)).with(file);
      const { format } = definitionOf(earlier ?? file);
      if (format !== facts.format && workspace.usersOf(file).length > 0)
        throw invalid([], reason('files.otherFormat', { name: file.name, format: FORMAT_NAMES[format] }));
      await storeBytes(trx, platform, workspace, file, bytes);
      if (earlier) await retireBytes(trx, actor.organisationId, earlier, workspace.list('files'));
    },
  });
}

export function deleteFile(platform: Platform, actor: Actor, named: Named): Promise<void> {
  return deleteEntry(platform, actor, named, (trx, file, workspace) => {
    const remaining = workspace.list('files').filter(({ id }) => id !== file.id);
    return retireBytes(trx, actor.organisationId, file as FileEntry, remaining);
  });
}
