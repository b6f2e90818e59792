import { nullable, partOf, primary, text } from '../store/columns.ts';
import { createIndex, type RowOf, tableOf } from '../store/schema.ts';
import type { Trx } from '../store/tables.ts';

const audit = {
  id: primary,
  organisation_id: partOf('organisations'),
  at: text(),
  /** Null for the operator. The name is kept too, since a member may leave. */
  actor_id: nullable(text()),
  actor_name: text(),
  action: text(),
  subject: text(),
  /** JSON. */
  details: text(),
};

export interface AuditTables {
  audit: RowOf<typeof audit>;
}

export async function createAuditTables(trx: Trx): Promise<void> {
  await tableOf(trx, 'audit', audit).execute();
  await createIndex(trx, 'audit_in_order', 'audit', ['organisation_id', 'id']);
  await createIndex(trx, 'audit_by_action', 'audit', ['organisation_id', 'action', 'id']);
  await createIndex(trx, 'audit_by_subject', 'audit', ['organisation_id', 'subject', 'id']);
}
