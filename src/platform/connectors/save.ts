/** Saving a connector. Only the first save reads its source; later versions are offered, and then accepted. */
import type { LockedConnector } from '../../definitions/connector.ts';
import { invalid } from '../../definitions/errors.ts';
import { toJson } from '../../definitions/json.ts';
import { openConnector } from '../../project/connectors/connector.ts';
import { sourceHash } from '../../project/connectors/saved-version.ts';
import type { Actor } from '../access/roles.ts';
import { definitionOf, type Entry } from '../entries/entry.ts';
import { draftOf, type Save, type Saved, saveEntry } from '../entries/save.ts';
import type { Platform } from '../platform.ts';
import { conflict } from '../refusal.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** `save.content.source` is a version from the operator's lock file, which is taken as it is. */
export async function saveConnector(platform: Platform, actor: Actor, save: Save): Promise<Saved> {
  const workspace = await platform.workspaces.current(actor.organisationId);
  const { entry, earlier } = draftOf(workspace, actor, save);
  const isOtherType = entry.source?.type !== entry.settings.type;
  if (earlier && isOtherType && actor.id !== null)
    throw invalid(['type'], 'A connector keeps its type. Save this one under another name.');
  const read = isOtherType ? await readSource(workspace.with(entry), entry) : undefined;

  const saved = await saveEntry(platform, actor, {
    ...save,
    content: { ...save.content, ...(read && { source: read.source }) },
    settings(latest) {
      if (latest?.id !== earlier?.id)
        throw conflict(`Someone has just made or deleted the connector "${save.name}". Read it again.`);
      return typeof save.settings === 'function' ? save.settings(latest) : save.settings;
    },
  });
  return { ...saved, warnings: [...saved.warnings, ...(read?.warnings ?? [])] };
}

async function readSource(
  { origin }: Workspace,
  entry: Entry,
): Promise<{ source: LockedConnector; warnings: string[] }> {
  const definition = definitionOf(entry as Entry<'connectors'>);
  const { actions, warnings } = await openConnector(entry.name, definition, origin);
  const version = (entry.source?.version ?? 0) + 1;
  const source = { type: definition.type, source: sourceHash(definition), version, actions };
  return { source: toJson(source) as unknown as LockedConnector, warnings };
}
