/** Checks many saves as one change, since a project's entries may name each other in any order. */

import { EnsayoError } from '../../definitions/errors.ts';
import type { Actor } from '../access/roles.ts';
import { checkEntry, checkNames } from '../entries/check.ts';
import type { Change } from '../entries/entry.ts';
import { pinsOf } from '../entries/pins.ts';
import { draftOf, type Save, type Saved } from '../entries/save.ts';
import type { Platform } from '../platform.ts';
import { Workspace } from '../workspace/workspace.ts';

export type Checked = Change & Saved;

/** Gives the entries as they would be stored, or the first save that is refused. */
export async function checkTogether(
  platform: Platform,
  workspace: Workspace,
  actor: Actor,
  saves: readonly Save[],
): Promise<{ checked: Checked[] } | { refused: Save; error: EnsayoError }> {
  let current: Save | undefined;
  async function forEach<Item, Result>(
    items: readonly Item[],
    step: (item: Item) => Result | Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (const [index, item] of items.entries()) {
      current = saves[index];
      results.push(await step(item));
    }
    return results;
  }

  try {
    const drafts = await forEach(saves, (save) => draftOf(workspace, actor, save));
    const drafted = workspace.with(...drafts.map(({ entry }) => entry));
    const replaced = new Set(drafts.map(({ entry }) => entry.id));
    const others = workspace.entries.filter(({ id }) => !replaced.has(id));
    const untouched = new Workspace(workspace.organisation, workspace.members, others);
    const checked = await forEach(drafts, (draft): Checked => {
      // Among themselves, the project's names have been checked already.
      checkNames(untouched, draft.entry);
      const { pins, warnings } = pinsOf(draft, drafted, actor);
      return { entry: { ...draft.entry, pins }, earlier: draft.earlier, warnings };
    });
    const pinned = workspace.with(...checked.map(({ entry }) => entry));
    await forEach(checked, async ({ entry, warnings }) =>
      warnings.push(...(await checkEntry(platform, pinned, entry, actor))),
    );
    return { checked };
  } catch (error) {
    if (current && error instanceof EnsayoError) return { refused: current, error };
    throw error;
  }
}
