import { createUploadTables, type UploadTables } from '../files/tables.ts';
import { partOf, primary, required } from '../store/columns.ts';
import type { StoreKind } from '../store/store.ts';
import type { Trx } from '../store/tables.ts';

export interface ConnectorTables extends UploadTables {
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
  /** The next version of a connector, as it was last shown. */
  connector_offers: {
    entry_id: string;
    /** A hash of its content. */
    id: string;
    /** Sealed. */
    content: string;
  };
  /** The catalogue. A withdrawn publication stays, so that its subscribers find it if it is published again. */
  publications: {
    id: string;
    organisation_id: string;
    entry_id: string;
    name: string;
    /** JSON. */
    description: string;
    version: number;
    action_count: number;
    /** Sealed. */
    content: string;
    published_at: string;
    withdrawn_at: string | null;
  };
}

export async function createConnectorTables(trx: Trx, kind: StoreKind): Promise<void> {
  const { schema } = trx;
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
  await schema
    .createTable('connector_offers')
    .addColumn('entry_id', 'text', (column) => primary(partOf('entries')(column)))
    .addColumn('id', 'text', required)
    .addColumn('content', 'text', required)
    .execute();
  await schema
    .createTable('publications')
    .addColumn('id', 'text', primary)
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('entry_id', 'text', (column) => partOf('entries')(column).unique())
    .addColumn('name', 'text', required)
    .addColumn('description', 'text', required)
    .addColumn('version', 'integer', required)
    .addColumn('action_count', 'integer', required)
    .addColumn('content', 'text', required)
    .addColumn('published_at', 'text', required)
    .addColumn('withdrawn_at', 'text')
    .execute();
  await createUploadTables(trx, kind);
}
