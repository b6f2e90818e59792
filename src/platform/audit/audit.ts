import { writeJson } from '../../definitions/json.ts';
import type { Actor } from '../access/roles.ts';
import { newId, now } from '../store/ids.ts';
import type { Trx } from '../store/tables.ts';

/**
 * Takes the change's own transaction, so that neither is stored without the other.
 * `action` reads as "tool.changed", `subject` as "tools/refund", and `details` hold no secret.
 */
export async function audit(
  trx: Trx,
  actor: Pick<Actor, 'id' | 'name' | 'organisationId'>,
  action: `${string}.${string}`,
  subject: string,
  details: object = {},
): Promise<void> {
  await trx
    .insertInto('audit')
    .values({
      id: newId(),
      organisation_id: actor.organisationId,
      at: now(),
      actor_id: actor.id,
      actor_name: actor.name,
      action,
      subject,
      details: writeJson(details),
    })
    .execute();
}
