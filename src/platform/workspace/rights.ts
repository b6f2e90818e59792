/** An agent uses its tools with the rights of whoever last saved it, as they are at the moment of each call. */
import { inRehearsal } from '../../context/rehearsal.ts';
import { reason } from '../../definitions/reason.ts';
import type { Origin } from '../../project/origin.ts';
import type { Entry } from '../entries/entry.ts';
import { mayCall } from '../entries/sharing.ts';
import { retryWhileStoreIsDown } from '../store/retry.ts';
import type { Snapshot } from './snapshot.ts';
import { namesProvidedBy } from './workspace.ts';
import type { Workspaces } from './workspaces.ts';

export function rightsIn(
  { entries }: Snapshot,
  workspaces: Workspaces,
  organisationId: string,
): NonNullable<Origin['rightsOf']> {
  const agents = new Map(entries.filter(({ kind }) => kind === 'agents').map((agent) => [agent.name, agent]));
  const providers = new Map<string, Entry>(
    entries.flatMap((entry) => namesProvidedBy(entry).map((name) => [name, entry])),
  );

  return (agent) => async (tool) => {
    const { savedBy } = agents.get(agent) ?? {};
    const workspace = await retryWhileStoreIsDown(() => workspaces.current(organisationId));
    const built = providers.get(tool);
    const latest = built && workspace.find(built.kind, built.name);
    // A run keeps the definitions that it started with.
    const entry = latest?.id === built?.id ? latest : inRehearsal() && built;
    if (!entry) return reason('entries.toolDeleted', { tool });
    const saver = workspace.members.get(savedBy ?? '');
    if (savedBy === null || (saver && mayCall(entry, saver))) return undefined;
    return reason('entries.saverMayNotUse', { agent, tool });
  };
}
