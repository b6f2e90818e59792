/** The entries that one person may take away, each naming nothing that is not among them. */
import { copyOf, type Json } from '../../definitions/json.ts';
import type { Actor } from '../access/roles.ts';
import { type Entry, keyOf } from '../entries/entry.ts';
import { hiddenOverrides } from '../entries/hidden-overrides.ts';
import { KINDS } from '../entries/kinds.ts';
import { setAt, valueAt } from '../entries/paths.ts';
import { type Reference, referencesOf } from '../entries/references.ts';
import { reaches } from '../entries/sharing.ts';
import { isMeant } from '../workspace/snapshot.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** No tool can have this name, so a call that it was to answer fails and never reaches the real tool. */
const NO_TARGET = '(not exported)';

export interface Exportable {
  entries: Entry[];
  /** How the file differs from the organisation. They name nothing that the person may not read. */
  notes: string[];
}

const named = ({ kind, name }: Entry): string => `The ${KINDS[kind].noun} "${name}"`;

export function exportable(workspace: Workspace, actor: Actor): Exportable {
  const readable = workspace.entries
    .filter((entry) => entry.kind !== 'employees' && reaches(entry, actor, 'read'))
    .map((entry) => withFailingOverrides(entry, workspace, actor));
  const kept = new Set(readable.map(({ id }) => id));
  const dropped: string[] = [];
  // Leaving one out may leave another without what it needs.
  for (;;) {
    const results = readable.filter(({ id }) => kept.has(id)).map((entry) => fitted(entry, workspace, kept));
    const broken = results.filter(({ isWhole }) => !isWhole).map(({ entry }) => entry);
    for (const entry of broken) {
      kept.delete(entry.id);
      dropped.push(`${named(entry)} is left out: it cannot do without something that is not in this file.`);
    }
    if (broken.length > 0) continue;
    const notes = [...dropped, ...new Set(results.flatMap((result) => result.notes))];
    return { entries: results.map(({ entry }) => entry), notes };
  }
}

/** Most hidden overrides go with their tool. One that stays, for a newcomer of that name, must not leave it real. */
function withFailingOverrides(entry: Entry, workspace: Workspace, actor: Actor): Entry {
  const settings = copyOf(entry.settings);
  for (const { path } of hiddenOverrides(workspace, entry, actor))
    setAt(settings, path, { type: 'tool', tool: NO_TARGET });
  return { ...entry, settings };
}

function fitted(
  entry: Entry,
  workspace: Workspace,
  kept: ReadonlySet<string>,
): { entry: Entry; isWhole: boolean; notes: string[] } {
  const settings = copyOf(entry.settings);
  const notes: string[] = [];
  let isWhole = true;

  function fit({ role, name, path }: Reference): void {
    // It was part of an override that has been taken out.
    if (valueAt(settings, path) === undefined) return;
    if (role === 'models' || role === 'agents' || role === 'files') {
      isWhole &&= kept.has(entry.pins[keyOf({ kind: role, name })] ?? '');
      return;
    }
    const current = workspace.providersOf(name);
    // An override is kept for whichever tool has the name: without it, that tool would be real.
    const meant = current.filter((provider) => role === 'subject' || isMeant(provider, entry, role));
    const names = meant.filter((provider) => kept.has(provider.entry.id)).map((provider) => provider.name);
    if (names.length > 0 && names.length === current.length) return;
    if (role === 'target') {
      setAt(settings, path, NO_TARGET);
      notes.push(`${named(entry)} has a simulated version whose tool is not in this file, so it will fail.`);
    } else if (typeof path.at(-1) === 'number') {
      setAt(settings, path, names);
      if (role === 'use') notes.push(`${named(entry)} has tools that are not in this file.`);
    } else if (role === 'subject') setAt(settings, path, undefined);
    else isWhole = false;
  }

  for (const reference of referencesOf(entry)) fit(reference);
  for (const key of ['tools', 'leaveOut'])
    if (Array.isArray(settings[key])) settings[key] = [...new Set<Json>(settings[key].flat())];
  const hasNoTools = Array.isArray(settings.tools) && settings.tools.length === 0;
  return {
    entry: { ...entry, settings },
    isWhole: isWhole && !(hasNoTools && settings.type !== 'external'),
    notes,
  };
}
