/**
 * The tools that an entry names, and that are no longer those that it was saved with. A read shows them as lost, so
 * that sending it back after some other edit chooses no newcomer of the same name by accident.
 */
import { describePath } from '../../definitions/errors.ts';
import type { Json, JsonObject } from '../../definitions/json.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import { isMeant, NOT_CHOSEN } from '../workspace/snapshot.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Entry } from './entry.ts';
import { setAt, valueAt } from './paths.ts';
import { referencesOf } from './references.ts';
import { isGone } from './subjects.ts';

/** Changes `shown`, a copy of the entry's settings, and gives a warning for each. */
export function markLost(shown: JsonObject, entry: Entry, workspace: Workspace): Reason[] {
  const lost = referencesOf(entry).filter(({ role, name }) =>
    role === 'subject'
      ? isGone(name, entry, workspace)
      : (role === 'use' || role === 'target') &&
        !name.includes('*') &&
        !workspace.providersOf(name).some((provider) => isMeant(provider, entry, role)),
  );
  const warnings = lost.map(({ role, name, path }) =>
    role === 'target'
      ? missingTarget(path, name)
      : reason('entries.lostTool', { place: describePath(path), tool: name }),
  );
  for (const { name, path } of lost.toReversed()) {
    const holder = valueAt(shown, path.slice(0, -1)) as Json;
    if (Array.isArray(holder)) holder.splice(Number(path.at(-1)), 1);
    else if (workspace.providerOf(name)) setAt(shown, path, name + NOT_CHOSEN);
  }
  return warnings;
}

export const missingTarget = (path: readonly (string | number)[], name: string): Reason =>
  reason('entries.lostTarget', { place: describePath(path), tool: name });
