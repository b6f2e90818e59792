/** What has become of a tool that an evaluation overrides or leaves out, since the evaluation was saved. */
import { toolNames } from '../../project/connectors/action-names.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { DeletedTool } from './deleted-tools.ts';
import { type Entry, keyOf } from './entry.ts';

const CONNECTORS = 'connectors/';

/** The id of each connector that it was saved with, and that connector if it is still there. */
function pinnedConnectors({ pins }: Entry, workspace: Workspace): { id: string; connector?: Entry }[] {
  return Object.entries(pins).flatMap(([key, id]) => {
    if (!key.startsWith(CONNECTORS)) return [];
    const connector = workspace.find('connectors', key.slice(CONNECTORS.length));
    return connector?.id === id ? { id, connector } : { id };
  });
}

/**
 * Whether the tool is no more. An action whose connector has another prefix now is still there under another name,
 * and would really be called if what the evaluation says of it were passed over.
 */
export function isGone(name: string, evaluation: Entry, workspace: Workspace): boolean {
  if (name.includes('*') || workspace.providerOf(name)) return false;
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
