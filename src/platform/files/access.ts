/** A file has no shares of its own. It is as open to someone as the least open of the entries that name it. */
import { LEVELS, type Level } from '../../definitions/entry-meta.ts';
import type { Path } from '../../definitions/errors.ts';
import type { Actor } from '../access/roles.ts';
import type { Entry } from '../entries/entry.ts';
import { referencesOf } from '../entries/references.ts';
import { reaches } from '../entries/sharing.ts';
import { forbidden } from '../refusal.ts';
import type { Workspace } from '../workspace/workspace.ts';

export function levelOnFile(workspace: Workspace, file: Entry, actor: Actor): Level {
  const entries = [file, ...workspace.usersOf(file)];
  return LEVELS.findLast((level) => entries.every((entry) => reaches(entry, actor, level))) ?? 'none';
}

export function demandOnFile(
  workspace: Workspace,
  file: Entry,
  actor: Actor,
  wanted: 'read' | 'edit',
  path?: Path,
): void {
  if (workspace.usersOf(file).every((user) => reaches(user, actor, wanted))) return;
  throw forbidden(
    `The file "${file.name}" is used by a tool or connector that you may not ${wanted}. ` +
      'Ask its owner or an admin to share it with you.',
    path,
  );
}

/** To name a file is to read it, and to have a tool write to it is to edit it. What `earlier` did stays allowed. */
export function demandNamedFiles(
  workspace: Workspace,
  entry: Entry,
  earlier: Entry | undefined,
  actor: Actor,
): void {
  const before = earlier ? filesUsedBy(earlier) : [];
  for (const { name, path, needs } of filesUsedBy(entry)) {
    const file = workspace.find('files', name);
    const isAsBefore = before.some(
      (use) => use.name === name && (use.needs === needs || use.needs === 'edit'),
    );
    if (file && !isAsBefore) demandOnFile(workspace, file, actor, needs, path);
  }
}

function filesUsedBy(entry: Entry): { name: string; path: Path; needs: 'read' | 'edit' }[] {
  return referencesOf(entry).flatMap(({ role, name, path }) => {
    const writes = path[0] === 'connection' && entry.settings.readOnly === false;
    return role === 'files' ? { name, path, needs: writes ? 'edit' : 'read' } : [];
  });
}
