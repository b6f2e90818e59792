/** Making, listing and revoking the keys of members who exist already. */
import type { KeyView, NewKey } from '../../definitions/api/accounts.ts';
import { reason } from '../../definitions/reason.ts';
import { audit } from '../audit/audit.ts';
import type { Platform } from '../platform.ts';
import { conflict, notFound } from '../refusal.ts';
import { oldestFirst, type Page, type PageRequest, pageById } from '../store/pages.ts';
import type { Db } from '../store/tables.ts';
import { addKey } from './api-keys.ts';
import { changeAs, memberIn } from './members.ts';
import { type Caller, may } from './roles.ts';

const MOST_KEYS_OF_MEMBER = 100;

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
