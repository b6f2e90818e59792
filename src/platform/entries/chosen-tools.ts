/** What has become of the tools that an entry names, since it was saved. Its `pins` say which ones were chosen. */

import type { Reference, ReferenceRole } from '../../definitions/references.ts';
import { isWildcard } from '../../definitions/resolver.ts';
import { toolNames } from '../../project/connectors/action-names.ts';
import type { Provider, Workspace } from '../workspace/workspace.ts';
import type { DeletedTool } from './deleted-tools.ts';
import { type Entry, keyOf } from './entry.ts';

const CONNECTORS = 'connectors/';

export function isChosen({ name, entry }: Provider, { pins }: Entry, role: ReferenceRole): boolean {
  if (pins[keyOf(entry)] === entry.id) return true;
  // An organisation's own tool replaces the built-in one of its name, also where that was chosen first.
  return role !== 'target' && entry.kind === 'tools' && keyOf({ kind: 'builtins', name }) in pins;
}

/** Of the tools that have this name now, those that `from` was saved with. */
export const chosenTools = (
  { role, name }: Pick<Reference, 'role' | 'name'>,
  from: Entry,
  workspace: Workspace,
): Provider[] => workspace.providersOf(name).filter((provider) => isChosen(provider, from, role));

/** The id of each connector that it was saved with, and that connector if it is still there. */
function pinnedConnectors({ pins }: Entry, workspace: Workspace): { id: string; connector?: Entry }[] {
  return Object.entries(pins).flatMap(([key, id]) => {
    if (!key.startsWith(CONNECTORS)) return [];
    const connector = workspace.find('connectors', key.slice(CONNECTORS.length));
    return connector?.id === id ? { id, connector } : { id };
  });
}

/**
 * Whether a tool that an evaluation overrides or leaves out no longer exists. An action whose connector has a new
 * prefix still exists, under another name, and would really be called if its override were dropped.
 */
export function isGone(name: string, evaluation: Entry, workspace: Workspace): boolean {
  if (isWildcard(name) || workspace.providerOf(name)) return false;
  if (keyOf({ kind: 'tools', name }) in evaluation.pins) return true;
  const pinned = pinnedConnectors(evaluation, workspace);
  const remaining = pinned.flatMap(({ connector }) => connector ?? []);
  const ownNames = remaining.flatMap(({ source }) => [...toolNames('', source?.actions ?? []).values()]);
  if (ownNames.some((ownName) => name.endsWith(ownName))) return false;
  const hasItsPrefix = (each: Entry): boolean =>
    name.startsWith(String(each.settings.prefix ?? `${each.name}_`));
  return remaining.length < pinned.length || remaining.some(hasItsPrefix);
}

/** For a name that no longer means what it did: the tools and connectors that it may have meant. */
export function formerProviders(name: string, evaluation: Entry, workspace: Workspace): DeletedTool[] {
  const toolId = evaluation.pins[keyOf({ kind: 'tools', name })];
  const pinned = toolId === undefined ? pinnedConnectors(evaluation, workspace) : [{ id: toolId }];
  return pinned.flatMap(({ id, connector }) => connector ?? workspace.deleted.get(id) ?? []);
}
