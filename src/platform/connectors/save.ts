/** Saving a connector. Only the first save reads its source; later versions are offered, and then accepted. */

import { invalid } from '../../definitions/errors.ts';
import type { JsonObject } from '../../definitions/json.ts';
import { PUBLISHERS } from '../../definitions/publishers.ts';
import { reason, toolsIn } from '../../definitions/reason.ts';
import type { Actor } from '../access/roles.ts';
import { definitionOf, type Entry } from '../entries/entry.ts';
import { deleteEntry, draftOf, type Named, type Save, type Saved, saveEntry } from '../entries/save.ts';
import type { Platform } from '../platform.ts';
import { conflict } from '../refusal.ts';
import { recordVersion } from './history.ts';
import { closeReplaced } from './shared-sources.ts';
import { type ConnectorEntry, isOutdated, LOOK_FOR_A_VERSION, readSource } from './source.ts';
import { withPublishersParts } from './subscribed-settings.ts';

export async function saveConnector(platform: Platform, actor: Actor, save: Save): Promise<Saved> {
  function settings(earlier: Entry | undefined): JsonObject {
    const given = typeof save.settings === 'function' ? save.settings(earlier) : save.settings;
    return earlier?.subscription === undefined ? given : withPublishersParts(given, earlier);
  }
  const workspace = await platform.workspaces.current(actor.organisationId);
  const { entry, earlier } = draftOf(workspace, actor, { ...save, settings });
  if (earlier && earlier.settings.type !== entry.settings.type)
    throw invalid(['type'], reason('connectors.keepsType'));

  const draft = entry as ConnectorEntry;
  const read = earlier ? undefined : await readSource(platform, workspace.with(draft), draft);
  const saved = await storeConnector(platform, actor, {
    ...save,
    content: read && { source: read.source },
    settings(latest) {
      if (latest?.id === earlier?.id) return settings(latest);
      throw conflict(reason('connectors.justChanged', { name: save.name }), ['name']);
    },
  });
  return { ...saved, warnings: [...saved.warnings, ...(read?.warnings ?? [])] };
}

/** Saves without reading the source. If the save brings a new version, that goes into the history. */
export async function storeConnector(platform: Platform, actor: Actor, save: Save): Promise<Saved> {
  const saved = await saveEntry(platform, actor, {
    ...save,
    async alongside(trx, change) {
      await recordVersion(trx, platform, actor, change);
      await save.alongside?.(trx, change);
    },
  });
  const entry = saved.entry as ConnectorEntry;
  closeReplaced(entry.id, definitionOf(entry));
  // Drop the warnings that advise another simulated version, since a subscriber cannot choose one.
  const warnings = saved.warnings.filter(
    (warning) => !toolsIn(warning).some((tool) => tool.endsWith(PUBLISHERS)),
  );
  if (isOutdated(entry)) warnings.push(reason('connectors.outdated', { remedy: LOOK_FOR_A_VERSION }));
  return { entry, warnings };
}

export async function deleteConnector(platform: Platform, actor: Actor, named: Named): Promise<void> {
  let id = '';
  await deleteEntry(platform, actor, named, async (_trx, entry) => {
    id = entry.id;
  });
  closeReplaced(id);
}
