/** An entry as one person may see it. */
import type { EntryView, Meta } from '../../definitions/api/entries.ts';
import { describePath } from '../../definitions/errors.ts';
import type { JsonObject } from '../../definitions/json.ts';
import { withData, withWarnings } from '../../definitions/reason.ts';
import type { Actor } from '../access/roles.ts';
import { demandOnFile, levelOnFile, mayReadFile } from '../files/access.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { markLost } from './chosen-tools.ts';
import { type Entry, etagOf, keyOf } from './entry.ts';
import { withHiddenOverrides } from './hidden-overrides.ts';
import { secretSettings, withoutSecrets } from './secret-settings.ts';
import { demandLevel, isShared, levelOf, reaches } from './sharing.ts';

const HIDDEN_SIMULATION = { type: 'hidden' };

export const isVisible = (workspace: Workspace, entry: Entry, actor: Actor): boolean =>
  entry.kind === 'files' ? mayReadFile(workspace, entry, actor) : reaches(entry, actor, 'use');

export function viewOf(workspace: Workspace, stored: Entry, actor: Actor): EntryView {
  if (stored.kind === 'files') demandOnFile(workspace, stored, actor, 'read');
  demandLevel(stored, actor, 'use');
  const entry = withHiddenOverrides(workspace, stored, actor);
  const { kind, name, settings, savedAt } = entry;
  const access = levelOf(entry, actor);
  const owner = isShared(entry) ? workspace.nameOf(entry.ownerId) : undefined;
  // Someone who may only use it gets no ETag either, since that would show when it changes.
  if (access === 'use') return { name, ...callableParts(kind, settings), meta: { access, owner } };
  const secrets = secretSettings(entry).map(({ path }) => describePath(path));
  const shown = withoutSecrets(entry);
  const warnings = markLost(shown, entry, workspace);
  return {
    name,
    ...((kind === 'tools' || kind === 'builtins') && { simulation: { type: 'none' } }),
    ...shown,
    meta: {
      access,
      owner,
      etag: etagOf(entry),
      secrets,
      ...(warnings.length > 0 && withWarnings(warnings)),
      ...(entry.revision > 0 && { ...withData('savedBy', workspace.describeMember(entry.savedBy)), savedAt }),
      ...metaOfKind(workspace, entry, actor),
    },
  };
}

function metaOfKind(workspace: Workspace, entry: Entry, actor: Actor): Partial<Meta> {
  const { kind, source, subscription } = entry;
  if (source) return { version: source.version, actionCount: source.actions.length, subscription };
  if (kind !== 'files') return {};
  const users = workspace.usersOf(entry).filter((user) => reaches(user, actor, 'read'));
  return { access: levelOnFile(workspace, entry, actor), usedBy: users.map(keyOf) };
}

/** All that it takes to call a tool. */
const callableParts = (kind: Entry['kind'], { type, description, input }: JsonObject): object =>
  kind === 'tools'
    ? { type, description, input, simulation: HIDDEN_SIMULATION }
    : { type, defaultSimulation: HIDDEN_SIMULATION };

/** In a list, an evaluation has the number of its scenarios in place of them. */
export function rowOf(workspace: Workspace, entry: Entry, actor: Actor): EntryView {
  const { scenarios, ...settings } = entry.settings;
  const view = viewOf(workspace, { ...entry, settings }, actor);
  return Array.isArray(scenarios) ? { ...view, scenarioCount: scenarios.length } : view;
}
