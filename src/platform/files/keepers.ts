/**
 * A definition may use a file only while whoever last saved it has access to each tool that named the file earlier.
 * Later tools do not count, or anyone could stop a tool by naming its file in a private tool of their own.
 */
import type { Role } from '../../definitions/roles.ts';
import type { Entry } from '../entries/entry.ts';
import { type Reference, referencesOf } from '../entries/references.ts';
import { isShared, reaches } from '../entries/sharing.ts';
import type { Workspace } from '../workspace/workspace.ts';

export const levelNeededFor = ({ path }: Reference, { settings }: Entry): 'read' | 'edit' =>
  path[0] === 'connection' && settings.readOnly === false ? 'edit' : 'read';

/** When `entry` first named each of its files. A file with no time yet is given `time`. */
export function uploadsOf(entry: Entry, workspace: Workspace, time = ''): Entry['uploads'] {
  const named = referencesOf(entry).flatMap(({ role, name }) =>
    role === 'files' ? (workspace.find(role, name) ?? []) : [],
  );
  if (named.length === 0) return entry.uploads;
  return { ...Object.fromEntries(named.map(({ id }) => [id, time])), ...entry.uploads };
}

/** Whoever last saved the entry. Someone who has left keeps only the access that the whole organisation has. */
export const saverOf = ({ savedBy }: Entry, { members }: Workspace): { id: string | null; role: Role } => ({
  id: savedBy,
  role: savedBy === null || members.get(savedBy)?.role === 'admin' ? 'admin' : 'builder',
});

export function mayStillUse(
  reference: Reference,
  entry: Entry,
  workspace: Workspace,
  someone = saverOf(entry, workspace),
): boolean {
  const file = workspace.find('files', reference.name);
  if (!file) return true;
  const orderOf = ({ uploads, id }: Entry): string => `${uploads?.[file.id] ?? ''} ${id}`;
  // The overridden tool does not count: its own shares already decide who sees the override's calls.
  const overridden = workspace.providerOf(reference.overrides ?? '')?.entry;
  return workspace
    .usersOf(file)
    .filter((user) => isShared(user) && user.id !== overridden?.id && orderOf(user) < orderOf(entry))
    .every((keeper) => reaches(keeper, someone, levelNeededFor(reference, entry)));
}
