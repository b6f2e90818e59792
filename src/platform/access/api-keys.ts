/** A key is shown once. The store has only its hash, which is enough since the key is long and random. */

import { randomBytes } from 'node:crypto';
import type { NewKey } from '../../definitions/api/accounts.ts';
import type { Role } from '../../definitions/roles.ts';
import { audit } from '../audit/audit.ts';
import type { Platform } from '../platform.ts';
import { sha256Of } from '../store/hash.ts';
import { newId, now } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';
import { changeAs } from './members.ts';
import type { Actor, Caller } from './roles.ts';

const PREFIX = 'ensayo_';
const SHOWN_CHARS = PREFIX.length + 4;

export async function addKey(
  trx: Trx,
  actor: Actor,
  { memberId, name, expiresAt }: { memberId: string; name: string; expiresAt?: string },
): Promise<NewKey> {
  const [id, key] = [newId(), PREFIX + randomBytes(32).toString('base64url')];
  await trx
    .insertInto('api_keys')
    .values({
      id,
      member_id: memberId,
      name,
      hash: sha256Of(key),
      start: key.slice(0, SHOWN_CHARS),
      created_at: now(),
      expires_at: expiresAt ?? null,
    })
    .execute();
  await audit(trx, actor, 'key.created', `keys/${id}`, { name, member: memberId });
  return { id, key, memberId };
}

export function addServiceAccount(
  platform: Platform,
  actor: Actor,
  { name, role, expiresAt }: { name: string; role: Role; expiresAt?: string },
): Promise<NewKey> {
  return changeAs(platform, actor, 'administer', async (trx) => {
    const id = newId();
    await trx
      .insertInto('members')
      .values({ id, organisation_id: actor.organisationId, name, role, created_at: now() })
      .execute();
    await audit(trx, actor, 'member.added', `members/${id}`, { name, role });
    return addKey(trx, actor, { memberId: id, name, expiresAt });
  });
}

export function callerWithKey(db: Db, key: string): Promise<Caller | undefined> {
  return db
    .selectFrom('api_keys')
    .innerJoin('members', 'members.id', 'api_keys.member_id')
    .select(['members.id', 'members.name', 'email', 'role', 'organisation_id as organisationId'])
    .where('hash', '=', sha256Of(key))
    .where((is) => is('expires_at', 'is', null).or('expires_at', '>', now()))
    .executeTakeFirst();
}
