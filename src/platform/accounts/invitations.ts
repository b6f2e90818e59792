/** An invitation is a link that makes whoever has it a member, under one email address. */

import type { InvitationView } from '../../definitions/api/accounts.ts';
import { invalid, within } from '../../definitions/errors.ts';
import { parse } from '../../definitions/parse.ts';
import { reason } from '../../definitions/reason.ts';
import type { Role } from '../../definitions/roles.ts';
import { addMember, changeAs } from '../access/members.ts';
import type { Actor, Caller } from '../access/roles.ts';
import { audit } from '../audit/audit.ts';
import type { Platform } from '../platform.ts';
import { conflict, notFound, Refusal } from '../refusal.ts';
import { now } from '../store/ids.ts';
import { oldestFirst, type Page, type PageRequest, pageById } from '../store/pages.ts';
import type { Trx } from '../store/tables.ts';
import { endSetupLinks } from './first-admin.ts';
import { addLink, findLink, type Link, type NewLink, revokeInvitations, useUp } from './links.ts';
import { addPerson, hashPassword, newPassword, type Person, personWithEmail } from './people.ts';
import type { Session, Sessions, Visitor } from './sessions.ts';

type Invitation = Link & { email: string; organisation_id: string; role: Role };
type Invited = Pick<InvitationView, 'email' | 'role'>;

/** It replaces an earlier invitation to the same address. */
export function invite(
  platform: Platform,
  actor: Actor,
  url: string,
  { email, role }: Invited,
): Promise<NewLink & Invited> {
  return changeAs(platform, actor, 'administer', async (trx, { members }) => {
    if ([...members.values()].some((member) => member.email === email))
      throw conflict(reason('accounts.alreadyMember', { email }), ['email']);
    await revokeInvitations(trx, actor, 'email', email);
    const about = { email, role, organisation_id: actor.organisationId, made_by: actor.id };
    const made = await addLink(trx, url, { kind: 'invitation', ...about });
    await audit(trx, actor, 'invitation.created', `invitations/${made.id}`, { email, role });
    return { ...made, email, role };
  });
}

export async function listInvitations(
  { db, workspaces }: Platform,
  { organisationId }: Caller,
  page: PageRequest,
): Promise<Page<InvitationView>> {
  const workspace = await workspaces.current(organisationId);
  const rows = await db
    .selectFrom('links')
    .selectAll()
    .where('organisation_id', '=', organisationId)
    .where('expires_at', '>', now())
    .$call(oldestFirst('id', page))
    .execute();
  const show = ({ id, email, role, made_by, created_at, expires_at }: Invitation): InvitationView => ({
    id,
    email,
    role,
    invitedBy: workspace.nameOf(made_by),
    createdAt: created_at,
    expiresAt: expires_at,
  });
  return pageById(rows as Invitation[], page, show);
}

export function revokeInvitation(platform: Platform, caller: Caller, id: string): Promise<void> {
  return changeAs(platform, caller, 'administer', async (trx) => {
    if ((await revokeInvitations(trx, caller, 'id', id)) === 0) throw notFound('invitation', id);
  });
}

/** Gives the session that it had to start, or the one that the visitor came with. */
export async function acceptInvitation(
  platform: Platform,
  sessions: Sessions,
  visitor: Visitor,
  given: { token: string; name?: string | undefined; password?: string | undefined },
): Promise<Session> {
  const invitation = (await findLink(platform, visitor, given.token, 'invitation')) as Invitation;
  const { email } = invitation;
  if (await personWithEmail(platform.db, email)) {
    const session = await proveAccount(sessions, visitor, email, given.password);
    await join(platform, invitation, async () => session.person);
    return session;
  }
  if (given.name === undefined) throw invalid(['name'], reason('accounts.nameNeeded'));
  const name = given.name;
  const password = within(['password'], () => parse(newPassword, given.password ?? ''));
  const hash = await hashPassword(password);
  await join(platform, invitation, (trx) => addPerson(trx, { name, email }, hash));
  return sessions.start({ email, password });
}

/** The admin who invited an address has the link too, so the link alone must not open an account. */
async function proveAccount(
  sessions: Sessions,
  visitor: Visitor,
  email: string,
  password: string | undefined,
): Promise<Session> {
  const present = await sessions.find(visitor);
  if (present?.person.email === email) return present;
  const session = password !== undefined && (await sessions.tryPassword(visitor, { email, password }));
  if (session) return session;
  throw new Refusal(401, 'wrong_credentials', reason('accounts.hasAccount', { email }), ['password']);
}

function join(
  { db, workspaces }: Platform,
  invitation: Invitation,
  personOf: (trx: Trx) => Promise<Person>,
): Promise<void> {
  const { id, email, role, organisation_id: organisationId } = invitation;
  async function add(trx: Trx): Promise<void> {
    await useUp(trx, invitation);
    const member = await addMember(trx, organisationId, await personOf(trx), role);
    await audit(trx, member, 'invitation.accepted', `invitations/${id}`, { email, role });
  }
  return db.transaction().execute(async (trx) => {
    // `makeFirstAdmin` takes its locks in the same order, so the two cannot deadlock.
    await endSetupLinks(trx);
    await workspaces.change(organisationId, add, trx);
  });
}
