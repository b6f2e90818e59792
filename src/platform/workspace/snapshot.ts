/** Some entries with all that they lead to, as plain JSON: what a run keeps, and what live objects are built from. */
import { describePath } from '../../definitions/errors.ts';
import { copyOf, type Json, type JsonObject } from '../../definitions/json.ts';
import { definitionOf, type Entry, keyOf } from '../entries/entry.ts';
import { setAt } from '../entries/paths.ts';
import { type Reference, referencesOf, simulationsIn, UPLOAD } from '../entries/references.ts';
import { isGone } from '../entries/subjects.ts';
import { mayStillUse, WITHHELD } from '../files/keepers.ts';
import { conflict } from '../refusal.ts';
import type { Provider, Workspace } from './workspace.ts';

export const SNAPSHOT_FORMAT = 1;

/** No tool can have this in its name, so a name that has it leads to none. */
export const NOT_CHOSEN = ' (not the one chosen)';

/** It holds secrets, so it is stored sealed. */
export interface Snapshot {
  format: typeof SNAPSHOT_FORMAT;
  /** Their settings have their defaults, and name only what the entry was saved with. */
  entries: Entry[];
}

export function snapshotOf(workspace: Workspace, roots: readonly Entry[]): Snapshot {
  const reached = new Map(roots.map((entry) => [keyOf(entry), entry]));
  const entries: Entry[] = [];
  for (const entry of reached.values()) {
    const settings = copyOf(definitionOf(entry)) as JsonObject;
    // The override of a tool that is gone has nothing to answer for.
    for (const { path } of entry.kind === 'evaluations' ? simulationsIn({ ...entry, settings }) : [])
      if (isGone(String(path.at(-1)), entry, workspace)) setAt(settings, path, undefined);
    for (const reference of referencesOf({ ...entry, settings })) {
      const { named, value } = follow(reference, entry, workspace);
      for (const each of named) if (!reached.has(keyOf(each))) reached.set(keyOf(each), each);
      if (value !== undefined) setAt(settings, reference.path, value);
    }
    for (const key of ['tools', 'leaveOut'])
      if (Array.isArray(settings[key])) settings[key] = unnested(settings[key]);
    entries.push({ ...entry, settings });
  }
  return { format: SNAPSHOT_FORMAT, entries };
}

/** What `*` stood for is a list in the list. As in a project file, it adds no tool that is there already. */
function unnested(choices: Json[]): Json[] {
  const taken = new Set(choices);
  return choices.flatMap((choice) =>
    Array.isArray(choice) ? choice.filter((name) => !taken.has(name) && taken.add(name)) : [choice],
  );
}

/** What a reference leads to, and what to write in its place if that is not what it says. */
function follow(reference: Reference, from: Entry, workspace: Workspace): { named: Entry[]; value?: Json } {
  const { role, name, path } = reference;
  // A connector's document is read only when a version is looked for.
  if (role === 'files' && path[0] !== 'spec' && !mayStillUse(reference, from, workspace))
    return { named: [], value: UPLOAD + name + WITHHELD };
  if (role === 'models' || role === 'agents' || role === 'files')
    return { named: [workspace.find(role, name) ?? []].flat() };

  const current = workspace.providersOf(name);
  const meant = current.filter((provider) => isMeant(provider, from, role));
  const named = meant.map(({ entry }) => entry);
  const isInList = typeof path.at(-1) === 'number';
  if (isInList && name.includes('*')) return { named, value: meant.map((provider) => provider.name) };
  if (meant.length > 0) return { named };
  if (role === 'subject') {
    // To leave out a newcomer of the same name can only keep it from being called.
    if (isInList && current.length > 0) return { named: current.map(({ entry }) => entry) };
    if (isGone(name, from, workspace)) return { named, value: [] };
    throw conflict(
      `The evaluation "${from.name}" names "${name}" at ${describePath(path)}, and that tool has been deleted. ` +
        'Save the evaluation again, without it or for the tool that has its name now.',
    );
  }
  // An agent does without it. Anything else fails, as if no tool had taken the name.
  if (isInList) return { named, value: [] };
  return {
    named,
    value:
      current.length > 0 ? `${name}${NOT_CHOSEN}: choose it in ${from.name}, and save that again` : undefined,
  };
}

export function isMeant({ name, entry }: Provider, { pins }: Entry, role: Reference['role']): boolean {
  if (pins[keyOf(entry)] === entry.id) return true;
  // An organisation's own tool replaces the built-in one of its name, also where that was chosen first.
  return role !== 'target' && entry.kind === 'tools' && keyOf({ kind: 'builtins', name }) in pins;
}
