/** Putting a connector into the catalogue, and taking it out. */

import { isDeepStrictEqual } from 'node:util';
import type { Listing } from '../../definitions/api/connectors.ts';
import { readJson, writeJson } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import type { Actor } from '../access/roles.ts';
import { audit } from '../audit/audit.ts';
import { keyOf } from '../entries/entry.ts';
import { demandLevel } from '../entries/sharing.ts';
import type { Platform } from '../platform.ts';
import { conflict, forbidden } from '../refusal.ts';
import { newId, now } from '../store/ids.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { listingFor } from './catalogue.ts';
import { publishedOf } from './published.ts';
import { type ConnectorEntry, isOutdated, LOOK_FOR_A_VERSION } from './source.ts';

/** Publishes the connector as it is now. The version number rises only if that differs from what was published before. */
export function publish(
  { workspaces, sealer }: Platform,
  actor: Actor,
  name: string,
  description: string | undefined,
): Promise<Listing> {
  return workspaces.change(actor.organisationId, async (trx, workspace) => {
    const entry = publishable(workspace, actor, name);
    if (isOutdated(entry))
      throw conflict(reason('connectors.publishOutdated', { name, remedy: LOOK_FOR_A_VERSION }));
    const earlier = await trx
      .selectFrom('publications')
      .selectAll()
      .where('entry_id', '=', entry.id)
      .executeTakeFirst();
    const id = earlier?.id ?? newId();
    const { secrets } = workspace.origin;
    const published = publishedOf(entry, id, secrets);
    const isSame = earlier && isDeepStrictEqual(sealer.open(earlier.content), published);
    const changing = {
      description: writeJson(secrets.hideIn(description ?? readJson(earlier?.description ?? '""'))),
      version: (earlier?.version ?? 0) + (isSame ? 0 : 1),
      action_count: published.actions.length,
      content: sealer.seal(published),
      published_at: isSame ? earlier.published_at : now(),
      withdrawn_at: null,
    };
    await trx
      .insertInto('publications')
      .values({ id, organisation_id: actor.organisationId, entry_id: entry.id, name, ...changing })
      .onConflict((clash) => clash.column('id').doUpdateSet(changing))
      .execute();
    await audit(trx, actor, 'connector.published', keyOf(entry), { version: changing.version });
    return listingFor(trx, entry);
  });
}

export function withdraw({ workspaces }: Platform, actor: Actor, name: string): Promise<void> {
  return workspaces.change(actor.organisationId, async (trx, workspace) => {
    const entry = publishable(workspace, actor, name);
    const { id } = await listingFor(trx, entry);
    await trx.updateTable('publications').set({ withdrawn_at: now() }).where('id', '=', id).execute();
    await audit(trx, actor, 'connector.withdrawn', keyOf(entry));
  });
}

export async function publicationOf(
  { db, workspaces }: Platform,
  actor: Actor,
  name: string,
): Promise<Listing> {
  const entry = (await workspaces.current(actor.organisationId)).get('connectors', name);
  demandLevel(entry, actor, 'read');
  return listingFor(db, entry);
}

function publishable(workspace: Workspace, actor: Actor, name: string): ConnectorEntry {
  const entry = workspace.get('connectors', name);
  if (actor.role !== 'admin' && entry.ownerId !== actor.id)
    throw forbidden(reason('connectors.mayNotPublish', { name }));
  if (entry.subscription === undefined) return entry;
  throw forbidden(reason('connectors.publishSubscription', { name }));
}
