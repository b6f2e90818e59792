/**
 * How a read shows the tools that an entry was saved with, and that are gone. If it showed their plain names, saving
 * it again after some other edit would choose a new tool of the same name by accident.
 */
import { describePath } from '../../definitions/errors.ts';
import type { JsonObject } from '../../definitions/json.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import { isToolRole, type Reference } from '../../definitions/references.ts';
import { isWildcard } from '../../definitions/resolver.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { chosenTools, isGone } from './chosen-tools.ts';
import type { Entry } from './entry.ts';
import { isInList, replaceReferences } from './references.ts';

/** The API adds this to a name that another tool has taken. */
const NOT_CHOSEN = ' (not the one chosen)';

/** Changes `shown`, a copy of the entry's settings, and gives a warning for each lost reference. */
export function markLost(shown: JsonObject, entry: Entry, workspace: Workspace): Reason[] {
  const warnings: Reason[] = [];
  replaceReferences({ kind: entry.kind, settings: shown }, (reference) => {
    if (!leadsNowhere(reference, entry, workspace)) return undefined;
    warnings.push(lostWarning(reference));
    if (isInList(reference)) return [];
    return workspace.providerOf(reference.name) && reference.name + NOT_CHOSEN;
  });
  return warnings;
}

function leadsNowhere(reference: Reference, entry: Entry, workspace: Workspace): boolean {
  const { role, name } = reference;
  if (role === 'subject') return isGone(name, entry, workspace);
  return isToolRole(role) && !isWildcard(name) && chosenTools(reference, entry, workspace).length === 0;
}

export const lostWarning = ({ role, name, path }: Reference): Reason =>
  reason(role === 'target' ? 'entries.lostTarget' : 'entries.lostTool', {
    place: describePath(path),
    tool: name,
  });
