/** Tells whether a call that waits for approval would still do what it would have done when it was asked for. */
import { copyOf, isObject, writeJson } from '../../definitions/json.ts';
import type { Entry } from '../entries/entry.ts';
import { setAt } from '../entries/paths.ts';
import { simulationsIn } from '../entries/references.ts';
import { sha256Of } from '../store/hash.ts';
import type { Snapshot } from '../workspace/snapshot.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { StepRow } from './steps.ts';

/** The step's agent. Undefined if it has been deleted, even if a new one has its name. */
export function agentOf(workspace: Workspace, step: Pick<StepRow, 'agent' | 'agent_id'>): Entry | undefined {
  const agent = workspace.find('agents', step.agent);
  return agent?.id === step.agent_id ? agent : undefined;
}

/**
 * Covers the tool with its uploads, and every agent that the step may pass through. Models, other tools and simulated
 * versions have no say in what the call does, so they may change while it waits.
 */
export function fingerprintOf(workspace: Workspace, { entries }: Snapshot, tool: string): string {
  const called = workspace.providerOf(tool)?.entry;
  const uploads = new Set(Object.values(called?.pins ?? {}));
  const matters = ({ id, kind, settings }: Entry): boolean =>
    id === called?.id ||
    kind === 'agents' ||
    settings.type === 'agent' ||
    (kind === 'files' && uploads.has(id));
  const parts = entries.filter(matters).map(({ id, kind, name, source }) => {
    // Use the saved settings, since a snapshot drops deleted tools from an agent's list.
    const settings = copyOf(workspace.get(kind, name).settings);
    // Moving a flow's nodes on the canvas changes nothing that it does.
    delete settings.layout;
    for (const { path } of simulationsIn({ kind, settings })) setAt(settings, path, undefined);
    return writeJson([id, settings, source], 0, inKeyOrder);
  });
  return sha256Of(parts.sort().join());
}

const inKeyOrder = (_key: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
