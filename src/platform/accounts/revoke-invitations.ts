import type { Actor } from '../access/roles.ts';
import { audit } from '../audit/audit.ts';
import type { Trx } from '../store/tables.ts';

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
