/**
 * A definition uses a file with the rights of whoever last saved it, on the tools that named the file before it did.
 * Later ones do not count, or anyone could stop a tool by naming its file in one of their own and closing that.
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
  // An override's calls are as closed as its tool is, whoever saved the evaluation.
  const overridden = workspace.providerOf(reference.overrides ?? '')?.entry;
  return workspace
    .usersOf(file)
    .filter((user) => isShared(user) && user.id !== overridden?.id && orderOf(user) < orderOf(entry))
    .every((keeper) => reaches(keeper, someone, levelNeededFor(reference, entry)));
}
