/** At a save: ties each name in an entry to the thing that it names now, if the saver may name it there. */

import { invalid } from '../../definitions/errors.ts';
import { type JsonObject, writeJson } from '../../definitions/json.ts';
import type { Reason } from '../../definitions/reason.ts';
import { unknownName } from '../../definitions/text.ts';
import type { Actor } from '../access/roles.ts';
import { forbidden } from '../refusal.ts';
import { isMeant } from '../workspace/snapshot.ts';
import type { Provider, Workspace } from '../workspace/workspace.ts';
import { type Entry, keyOf } from './entry.ts';
import { KINDS } from './kinds.ts';
import { missingTarget } from './lost-references.ts';
import { valueAt } from './paths.ts';
import { type Reference, referencesOf } from './references.ts';
import { demandLevel, reaches } from './sharing.ts';

export interface Draft {
  entry: Entry;
  earlier: Entry | undefined;
  /** The settings that the saver has just chosen. The others were kept, and go on meaning what they did. */
  chosen: JsonObject;
}

/** `workspace` holds the entry already. Gives the pins, and a warning for each target that is missing. */
export function pinsOf(
  { entry, earlier, chosen }: Draft,
  workspace: Workspace,
  actor: Actor,
): { pins: Entry['pins']; warnings: Reason[] } {
  const pins: Entry['pins'] = {};
  const warnings = [] as Reason[];
  const chosenBefore = new Set(earlier && referencesOf(earlier).map((each) => choiceOf(each, earlier)));

  /** The same tool answers for the same tool, in the same place. */
  function isAsBefore(reference: Reference, target: Provider): boolean {
    if (!earlier || !chosenBefore.has(choiceOf(reference, entry))) return false;
    const originals = overriddenBy(reference, workspace);
    return isMeant(target, earlier, 'target') && originals.every((each) => isMeant(each, earlier, 'subject'));
  }

  function pinTools(reference: Reference): Provider[] {
    const { role, name, path } = reference;
    const found = workspace
      .providersOf(name)
      .filter((each) => !name.includes('*') || isOpenTo(each, role, actor));
    if (found.length === 0) throw invalid(path, unknownName('tool', name, workspace.toolNamesFor(actor)));
    for (const provider of role === 'use' ? found : []) demandLevel(provider.entry, actor, 'use', path);
    return found;
  }

  function pinTarget(reference: Reference): Provider[] {
    const [target] = reference.name.includes('*') ? [] : workspace.providersOf(reference.name);
    if (target && isAsBefore(reference, target)) return [target];
    const isChosenNow = valueAt(chosen, reference.path) !== undefined;
    // A kept override is checked too: naming its target elsewhere in the evaluation would pin that for it.
    if (isChosenNow || reference.overrides !== undefined) checkTarget(reference, target, workspace, actor);
    if (isChosenNow && target) return [target];
    warnings.push(missingTarget(reference.path, reference.name));
    return [];
  }

  function pinned(reference: Reference): Entry[] {
    const { role, name, path } = reference;
    if (role === 'target') return pinTarget(reference).map((provider) => provider.entry);
    if (role === 'use' || role === 'subject') return pinTools(reference).map((provider) => provider.entry);
    const named = workspace.find(role, name);
    if (named) return [named];
    const names = workspace.list(role).map((each) => each.name);
    throw invalid(path, unknownName(KINDS[role].noun, name, names));
  }

  for (const named of referencesOf(entry).flatMap(pinned)) pins[keyOf(named)] = named.id;
  return { pins, warnings };
}

/** A scenario is known by its name, since it may move in its list. */
function choiceOf({ role, name, path }: Reference, { settings }: Entry): string {
  const place =
    path[0] === 'scenarios' ? path.with(1, String(valueAt(settings, [...path.slice(0, 2), 'name']))) : path;
  return writeJson([role, name, place]);
}

const overriddenBy = ({ overrides }: Reference, workspace: Workspace): Provider[] =>
  overrides === undefined ? [] : workspace.providersOf(overrides);

const isOpenTo = ({ entry }: Provider, role: Reference['role'], actor: Actor): boolean =>
  role !== 'use' || reaches(entry, actor, 'use');

function checkTarget(
  reference: Reference,
  target: Provider | undefined,
  workspace: Workspace,
  actor: Actor,
): void {
  const { name, path, overrides } = reference;
  for (const { entry } of overriddenBy(reference, workspace)) {
    if (entry.subscription === undefined && reaches(entry, actor, 'edit')) continue;
    throw forbidden(
      `To have another tool answer for "${overrides}", you need the right to change its simulated version. ` +
        'Give a fixed response or rules instead.',
      path,
    );
  }
  if (!target) return;
  if (target.entry.kind === 'builtins' || target.entry.subscription !== undefined) {
    const what = target.entry.kind === 'builtins' ? 'a built-in tool' : 'from a subscription';
    throw invalid(path, `"${name}" is ${what}, and cannot answer for another. Pick a tool of your own.`);
  }
  demandLevel(target.entry, actor, 'use', path);
}
