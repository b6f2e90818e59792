import { partOf, primary, required } from '../store/columns.ts';
import type { StoreKind } from '../store/store.ts';
import type { Trx } from '../store/tables.ts';

export interface ConnectorTables {
  /** The versions that have been accepted. The entry itself holds the actions of the last. */
  connector_versions: {
    id: string;
    entry_id: string;
    version: number;
    accepted_by: string | null;
    accepted_at: string;
    /** Sealed. */
    changes: string;
  };
}

export async function createConnectorTables({ schema }: Trx, _kind: StoreKind): Promise<void> {
  await schema
    .createTable('connector_versions')
    .addColumn('id', 'text', primary)
    .addColumn('entry_id', 'text', partOf('entries'))
    .addColumn('version', 'integer', required)
    .addColumn('accepted_by', 'text')
    .addColumn('accepted_at', 'text', required)
    .addColumn('changes', 'text', required)
    .execute();
  await schema
    .createIndex('connector_versions_in_order')
    .on('connector_versions')
    .columns(['entry_id', 'id'])
    .execute();
}
