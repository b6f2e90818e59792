import { partOf, primary, required } from '../store/columns.ts';
import type { Trx } from '../store/tables.ts';

export interface AuditTables {
  audit: {
    id: string;
    organisation_id: string;
    at: string;
    /** Null for the operator. The name is kept too, since a member may leave. */
    actor_id: string | null;
    actor_name: string;
    action: string;
    subject: string;
    /** JSON. */
    details: string;
  };
}

export async function createAuditTables({ schema }: Trx): Promise<void> {
  await schema
    .createTable('audit')
    .addColumn('id', 'text', primary)
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('at', 'text', required)
    .addColumn('actor_id', 'text')
    .addColumn('actor_name', 'text', required)
    .addColumn('action', 'text', required)
    .addColumn('subject', 'text', required)
    .addColumn('details', 'text', required)
    .execute();
  await schema.createIndex('audit_in_order').on('audit').columns(['organisation_id', 'id']).execute();
  for (const filter of ['action', 'subject'])
    await schema
      .createIndex(`audit_by_${filter}`)
      .on('audit')
      .columns(['organisation_id', filter, 'id'])
      .execute();
}
