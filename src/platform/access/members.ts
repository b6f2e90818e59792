/** The people and service accounts of an organisation. */

import type { MemberView } from '../../definitions/api/accounts.ts';
import { reason } from '../../definitions/reason.ts';
import type { Permission, Role } from '../../definitions/roles.ts';
import { revokeInvitations } from '../accounts/links.ts';
import { audit } from '../audit/audit.ts';
import type { Platform } from '../platform.ts';
import { conflict, forbidden, notFound } from '../refusal.ts';
import { newId, now } from '../store/ids.ts';
import { oldestFirst, type Page, type PageRequest, pageById } from '../store/pages.ts';
import type { Db, Trx } from '../store/tables.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type Actor, type Caller, demand, type Member, may } from './roles.ts';

export const viewOf = ({ id, name, email, role }: Member): MemberView => ({
  id,
  kind: email === null ? 'service' : 'person',
  name,
  email,
  role,
});

export function memberIn({ members }: Workspace, id: string): Member {
  const member = members.get(id);
  if (member) return member;
  throw notFound('member', id);
}

/**
 * For every change to members, invitations and keys. The actor's role is checked again, since another change may
 * have come first, and the change is undone if it takes away the last admin.
 */
export function changeAs<Result>(
  { workspaces }: Platform,
  actor: Actor,
  permission: Permission,
  work: (trx: Trx, workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  return workspaces.change(actor.organisationId, async (trx, workspace) => {
    const present = actor.id === null ? actor : workspace.members.get(actor.id);
    if (!present) throw forbidden(reason('accounts.justRemoved'));
    demand(present, permission);
    const hadAdmin = await hasLastingAdmin(trx, actor.organisationId);
    const result = await work(trx, workspace);
    if (!hadAdmin || (await hasLastingAdmin(trx, actor.organisationId))) return result;
    throw conflict(reason('accounts.lastAdmin'));
  });
}

async function hasLastingAdmin(trx: Trx, organisationId: string): Promise<boolean> {
  const admin = await trx
    .selectFrom('members')
    .leftJoin('api_keys', 'api_keys.member_id', 'members.id')
    .select('members.id')
    .where('organisation_id', '=', organisationId)
    .where('role', '=', 'admin')
    .where((is) => is('user_id', 'is not', null).or(is('hash', 'is not', null).and('expires_at', 'is', null)))
    .limit(1)
    .executeTakeFirst();
  return admin !== undefined;
}

/** Call it inside `workspaces.change`. */
export async function addMember(
  trx: Trx,
  organisationId: string,
  { id: personId, name, email }: { id: string; name: string; email: string },
  role: Role,
): Promise<Caller> {
  const member = { id: newId(), name, email, role };
  await trx
    .insertInto('members')
    .values({ ...member, organisation_id: organisationId, user_id: personId, created_at: now() })
    .execute();
  const caller = { ...member, organisationId };
  await audit(trx, caller, 'member.added', `members/${member.id}`, { name, email, role });
  return caller;
}

/** A person as each of their organisations knows them, oldest first. */
export const membershipsOf = (db: Db, personId: string): Promise<(Caller & { organisationName: string })[]> =>
  db
    .selectFrom('members')
    .innerJoin('organisations', 'organisations.id', 'members.organisation_id')
    .select(['members.id', 'members.name', 'email', 'role'])
    .select(['organisations.id as organisationId', 'organisations.name as organisationName'])
    .where('user_id', '=', personId)
    .orderBy('members.id')
    .execute();

/** A viewer gets the names, which say who owns a tool, but not the addresses. */
export async function listMembers(
  { db }: Platform,
  caller: Caller,
  page: PageRequest,
): Promise<Page<MemberView>> {
  const rows = await db
    .selectFrom('members')
    .select(['id', 'name', 'email', 'role'])
    .where('organisation_id', '=', caller.organisationId)
    .$call(oldestFirst('id', page))
    .execute();
  const show = (row: Member): MemberView => ({
    ...viewOf(row),
    email: may(caller, 'build') ? row.email : null,
  });
  return pageById(rows, page, show);
}

export function changeRole(platform: Platform, caller: Caller, id: string, role: Role): Promise<MemberView> {
  return changeAs(platform, caller, 'administer', async (trx, workspace) => {
    const member = memberIn(workspace, id);
    if (member.role === role) return viewOf(member);
    await trx.updateTable('members').set({ role }).where('id', '=', id).execute();
    await audit(trx, caller, 'member.changed', `members/${id}`, {
      name: member.name,
      from: member.role,
      to: role,
    });
    // Otherwise a former admin could regain the role through an invitation that they made.
    await revokeInvitations(trx, caller, 'made_by', id);
    return viewOf({ ...member, role });
  });
}

/** Their keys and invitations go with them. */
export function removeMember(platform: Platform, caller: Caller, id: string): Promise<void> {
  const isLeaving = id === caller.id;
  return changeAs(platform, caller, isLeaving ? 'belong' : 'administer', async (trx, workspace) => {
    const { name, email, role } = memberIn(workspace, id);
    const keys = await trx
      .deleteFrom('api_keys')
      .where('member_id', '=', id)
      .returning(['id', 'name'])
      .execute();
    for (const key of keys)
      await audit(trx, caller, 'key.revoked', `keys/${key.id}`, { name: key.name, member: id });
    await revokeInvitations(trx, caller, 'made_by', id);
    await trx.deleteFrom('members').where('id', '=', id).execute();
    await audit(trx, caller, isLeaving ? 'member.left' : 'member.removed', `members/${id}`, {
      name,
      email,
      role,
    });
  });
}
