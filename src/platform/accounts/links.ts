/** One-time links. The token follows a `#`, so no server or proxy logs it, and the store has only its hash. */

import { randomBytes } from 'node:crypto';
import type { LinkView } from '../../definitions/api/accounts.ts';
import { reason } from '../../definitions/reason.ts';
import type { Actor } from '../access/roles.ts';
import { audit } from '../audit/audit.ts';
import type { Platform } from '../platform.ts';
import { Refusal } from '../refusal.ts';
import { sha256Of } from '../store/hash.ts';
import { DAY_MS, fromNow, newId, now } from '../store/ids.ts';
import type { Db, Tables, Trx } from '../store/tables.ts';
import { guessLink } from './guesses.ts';
import { personWithEmail } from './people.ts';
import type { Visitor } from './sessions.ts';

export type Link = Tables['links'];
export type LinkKind = Link['kind'];

const LIFE_MS: Record<LinkKind, number> = { setup: DAY_MS, invitation: 7 * DAY_MS, 'reset-password': DAY_MS };

export interface NewLink {
  id: string;
  link: string;
  expiresAt: string;
}

export async function addLink(
  db: Db,
  url: string,
  about: Pick<Link, 'kind'> & Partial<Pick<Link, 'email' | 'organisation_id' | 'role' | 'made_by'>>,
): Promise<NewLink> {
  const [id, token] = [newId(), randomBytes(32).toString('base64url')];
  const expiresAt = fromNow(LIFE_MS[about.kind]);
  await db
    .insertInto('links')
    .values({ ...about, id, hash: sha256Of(token), created_at: now(), expires_at: expiresAt })
    .execute();
  return { id, link: `${url}/${about.kind}#${token}`, expiresAt };
}

export const deadLink = (): Refusal => new Refusal(404, 'dead_link', reason('accounts.deadLink'), ['token']);

export async function findLink(
  platform: Platform,
  { address }: Visitor,
  token: string,
  kind?: LinkKind,
): Promise<Link> {
  const link = await guessLink(platform.db, address, () =>
    platform.db
      .selectFrom('links')
      .selectAll()
      .where('hash', '=', sha256Of(token))
      .where('expires_at', '>', now())
      .executeTakeFirst(),
  );
  if (link && (kind === undefined || link.kind === kind)) return link;
  throw deadLink();
}

/** Of two transactions that use one link, the second is refused. */
export async function useUp(trx: Trx, { id }: Link): Promise<void> {
  const used = await trx.deleteFrom('links').where('id', '=', id).returning('id').executeTakeFirst();
  if (!used) throw deadLink();
}

/** What a page needs in order to ask the right questions. */
export async function describeLink(platform: Platform, visitor: Visitor, token: string): Promise<LinkView> {
  const { kind, email, role, organisation_id } = await findLink(platform, visitor, token);
  const organisation = await platform.db
    .selectFrom('organisations')
    .select('name')
    // The operator's project, or a key, may have made the organisation that the first admin would join.
    .where(kind === 'setup' ? 'name' : 'id', '=', kind === 'setup' ? 'default' : (organisation_id ?? ''))
    .executeTakeFirst();
  const hasAccount = email !== null && (await personWithEmail(platform.db, email)) !== undefined;
  return { kind, email, organisation: organisation?.name ?? null, role, hasAccount };
}

/** Revokes the invitations of the actor's organisation that have `value` in `column`, and returns their number. */
export async function revokeInvitations(
  trx: Trx,
  actor: Actor,
  column: 'id' | 'email' | 'made_by',
  value: string,
): Promise<number> {
  const revoked = await trx
    .deleteFrom('links')
    .where('organisation_id', '=', actor.organisationId)
    .where(column, '=', value)
    .returning(['id', 'email', 'role'])
    .execute();
  for (const { id, ...details } of revoked)
    await audit(trx, actor, 'invitation.revoked', `invitations/${id}`, details);
  return revoked.length;
}
