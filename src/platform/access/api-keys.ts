/** A key is shown once. The store has only its hash, which is enough since the key is long and random. */

import { randomBytes } from 'node:crypto';
import type { KeyView, NewKey } from '../../definitions/api/accounts.ts';
import { reason } from '../../definitions/reason.ts';
import type { Role } from '../../definitions/roles.ts';
import { audit } from '../audit/audit.ts';
import type { Platform } from '../platform.ts';
import { conflict, notFound } from '../refusal.ts';
import { sha256Of } from '../store/hash.ts';
import { newId, now } from '../store/ids.ts';
import { oldestFirst, type Page, type PageRequest, pageById } from '../store/pages.ts';
import type { Db, Trx } from '../store/tables.ts';
import { changeAs, memberIn } from './members.ts';
import { type Actor, type Caller, may } from './roles.ts';

const PREFIX = 'ensayo_';
const SHOWN_CHARS = PREFIX.length + 4;
const MOST_KEYS_OF_MEMBER = 100;

async function addKey(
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

/** For the caller, or by an admin for a service account. Nobody gets a key that acts as another person. */
export function makeKey(
  platform: Platform,
  caller: Caller,
  wanted: { memberId: string; name: string; expiresAt?: string | undefined },
  whose: 'own' | 'service',
): Promise<NewKey> {
  return changeAs(platform, caller, whose === 'own' ? 'belong' : 'administer', async (trx, workspace) => {
    const member = memberIn(workspace, wanted.memberId);
    if (whose === 'service' && member.email !== null)
      throw conflict(reason('accounts.keyForPerson', { name: member.name }), ['id']);
    const keys = await trx.selectFrom('api_keys').select('id').where('member_id', '=', member.id).execute();
    if (keys.length >= MOST_KEYS_OF_MEMBER)
      throw conflict(reason('accounts.tooManyKeys', { count: MOST_KEYS_OF_MEMBER }));
    return addKey(trx, caller, wanted);
  });
}

/** An admin manages all of the organisation's keys, and anyone else only their own. */
function keysOf(db: Db, caller: Caller) {
  const all = db
    .selectFrom('api_keys')
    .innerJoin('members', 'members.id', 'api_keys.member_id')
    .select(['api_keys.id', 'api_keys.name', 'start', 'member_id as memberId', 'members.name as memberName'])
    .select(['role', 'api_keys.created_at as createdAt', 'expires_at as expiresAt'])
    .where('organisation_id', '=', caller.organisationId);
  return may(caller, 'administer') ? all : all.where('member_id', '=', caller.id);
}

export async function listKeys({ db }: Platform, caller: Caller, page: PageRequest): Promise<Page<KeyView>> {
  const rows = await keysOf(db, caller).$call(oldestFirst('api_keys.id', page)).execute();
  return pageById(rows, page, (row) => row);
}

/** The key's service account stays, since the agents that it saved use their tools with its rights. */
export function revokeKey(platform: Platform, caller: Caller, id: string): Promise<void> {
  return changeAs(platform, caller, 'belong', async (trx, workspace) => {
    const present = { ...caller, ...memberIn(workspace, caller.id) };
    const key = await keysOf(trx, present).where('api_keys.id', '=', id).executeTakeFirst();
    if (!key) throw notFound('key', id);
    await trx.deleteFrom('api_keys').where('id', '=', id).execute();
    await audit(trx, caller, 'key.revoked', `keys/${id}`, { name: key.name, member: key.memberId });
  });
}
