/** Saving a connector. Only the first save reads its source; later versions are offered, and then accepted. */

import * as z from 'zod';
import { openapiConnector } from '../../definitions/connector.ts';
import { invalid } from '../../definitions/errors.ts';
import { type JsonObject, toJson } from '../../definitions/json.ts';
import { settings } from '../../definitions/parse.ts';
import { PUBLISHERS } from '../../definitions/publishers.ts';
import { reason, toolsIn } from '../../definitions/reason.ts';
import { toolName } from '../../definitions/values.ts';
import type { Actor } from '../access/roles.ts';
import { audit } from '../audit/audit.ts';
import { definitionOf, type Entry, keyOf } from '../entries/entry.ts';
import { deleteEntry, draftOf, type Named, type Save, type Saved, saveEntry } from '../entries/save.ts';
import type { Platform } from '../platform.ts';
import { conflict } from '../refusal.ts';
import { getPublication } from './catalogue.ts';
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

const { prefix, auth, headers } = openapiConnector.shape;

export const subscription = settings({
  version: z
    .int()
    .describe('The version that you have read, so that your credentials go only where it showed.'),
  name: toolName.optional().describe("The new connector's name. By default, the publication's."),
  prefix,
  auth,
  headers,
});

export async function subscribe(
  platform: Platform,
  actor: Actor,
  id: string,
  { version, name, ...own }: z.output<typeof subscription>,
): Promise<Saved> {
  const { listing, settings: published, source } = await getPublication(platform, id);
  if (version !== listing.version)
    throw conflict(reason('connectors.versionMoved', { version: listing.version }), ['version']);
  return storeConnector(platform, actor, {
    kind: 'connectors',
    name: name ?? listing.name,
    isNew: true,
    keepsTargets: true,
    settings: { ...published, ...(toJson(own) as JsonObject) },
    content: { source, subscription: id },
    alongside: (trx, { entry }) =>
      audit(trx, actor, 'connector.subscribed', keyOf(entry), {
        publication: id,
        publisher: listing.publisher,
        version,
      }),
  });
}
