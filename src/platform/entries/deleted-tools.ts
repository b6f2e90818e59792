/** The shares of deleted tools and connectors are remembered, so that their calls, overrides and files stay closed. */
import { readJson, writeJson } from '../../definitions/json.ts';
import type { Db, Trx } from '../store/tables.ts';
import type { Entry } from './entry.ts';
import { isShared } from './sharing.ts';

export type DeletedTool = Pick<Entry, 'id' | 'kind' | 'name' | 'shares' | 'ownerId' | 'uploads'>;

/** Nothing is stored for one that the whole organisation could read. */
export async function rememberDeleted(trx: Trx, organisationId: string, entry: DeletedTool): Promise<void> {
  const { id, kind, name, shares, ownerId, uploads } = entry;
  if (!isShared(entry) || ['read', 'edit'].includes(shares.organisation)) return;
  const facts = writeJson({ id, kind, name, shares, ownerId, uploads });
  await trx.insertInto('deleted_tools').values({ id, organisation_id: organisationId, facts }).execute();
}

export async function readDeleted(db: Db, organisationId: string): Promise<Map<string, DeletedTool>> {
  const rows = await db
    .selectFrom('deleted_tools')
    .select(['id', 'facts'])
    .where('organisation_id', '=', organisationId)
    .execute();
  return new Map(rows.map(({ id, facts }) => [id, readJson<DeletedTool>(facts)]));
}
