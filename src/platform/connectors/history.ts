/** The versions that a connector has had. */
import { type Change, keyOf } from '../entries/entry.ts';
import type { VersionChanges, Versions } from '../../definitions/api/connectors.ts';
import { toJson } from '../../definitions/json.ts';
import { withData } from '../../definitions/reason.ts';
import type { Actor } from '../access/roles.ts';
import { audit } from '../audit/audit.ts';
import { demandLevel } from '../entries/sharing.ts';
import type { Platform } from '../platform.ts';
import { newId, now } from '../store/ids.ts';
import { newestFirst, type PageRequest, pageById } from '../store/pages.ts';
import type { Trx } from '../store/tables.ts';
import { publishedVersion } from './catalogue.ts';
import { changesBetween } from './changes.ts';
import type { ConnectorEntry } from './source.ts';

/** Call it wherever an entry is stored. It does nothing unless that is a connector at a new version. */
export async function recordVersion(
  trx: Trx,
  { sealer }: Platform,
  actor: Actor,
  { entry, earlier }: Change,
): Promise<void> {
  if (entry.source?.version === earlier?.source?.version) return;
  const changes = await changesBetween(earlier as ConnectorEntry | undefined, entry as ConnectorEntry);
  const { version, added, removed, madeReal, newServers } = changes;
  const accepted = { accepted_by: actor.id, accepted_at: now() };
  await trx
    .insertInto('connector_versions')
    .values({ id: newId(), entry_id: entry.id, version, ...accepted, changes: sealer.seal(changes) })
    .execute();
  await trx.deleteFrom('connector_offers').where('entry_id', '=', entry.id).execute();
  const details = { version, added, removed, madeReal, newServers };
  if (earlier) await audit(trx, actor, 'version.accepted', keyOf(entry), details);
}

/** Newest first. `offered` is a later version that the publisher of a subscription has for it. */
export async function listVersions(
  { db, sealer, workspaces }: Platform,
  actor: Actor,
  name: string,
  page: PageRequest,
): Promise<Versions> {
  const workspace = await workspaces.current(actor.organisationId);
  const entry = workspace.get('connectors', name);
  demandLevel(entry, actor, 'read');
  const rows = await db
    .selectFrom('connector_versions')
    .selectAll()
    .where('entry_id', '=', entry.id)
    .$call(newestFirst('id', page, /^[\da-f]+$/))
    .execute();
  const show = (row: (typeof rows)[number]): Versions['items'][number] => ({
    ...(workspace.origin.secrets.hideInJson(toJson(sealer.open(row.changes))) as VersionChanges),
    version: row.version,
    ...withData('acceptedBy', workspace.describeMember(row.accepted_by)),
    acceptedAt: row.accepted_at,
  });
  const published = entry.subscription === undefined ? 0 : await publishedVersion(db, entry.subscription);
  const offered = published > (entry.source?.version ?? 0) ? published : null;
  return { ...pageById(rows, page, show), offered };
}
