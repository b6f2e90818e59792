import { integer, nullable, partOf, primary, primaryPartOf, text, unique } from '../store/columns.ts';
import { createIndex, type RowOf, tableOf } from '../store/schema.ts';
import type { Trx } from '../store/tables.ts';

/** The versions that have been accepted. The entry itself holds the actions of the last. */
const connectorVersions = {
  id: primary,
  entry_id: partOf('entries'),
  version: integer(),
  accepted_by: nullable(text()),
  accepted_at: text(),
  /** Sealed. */
  changes: text(),
};

/** The next version of a connector, as it was last shown. */
const connectorOffers = {
  entry_id: primaryPartOf('entries'),
  /** A hash of its content. */
  id: text(),
  /** Sealed. */
  content: text(),
};

/** The catalogue. A withdrawn publication stays, so that its subscribers find it if it is published again. */
const publications = {
  id: primary,
  organisation_id: partOf('organisations'),
  entry_id: unique(partOf('entries')),
  name: text(),
  /** JSON. */
  description: text(),
  version: integer(),
  action_count: integer(),
  /** Sealed. */
  content: text(),
  published_at: text(),
  withdrawn_at: nullable(text()),
};

export interface ConnectorTables {
  connector_versions: RowOf<typeof connectorVersions>;
  connector_offers: RowOf<typeof connectorOffers>;
  publications: RowOf<typeof publications>;
}

export async function createConnectorTables(trx: Trx): Promise<void> {
  await tableOf(trx, 'connector_versions', connectorVersions).execute();
  await createIndex(trx, 'connector_versions_in_order', 'connector_versions', ['entry_id', 'id']);
  await tableOf(trx, 'connector_offers', connectorOffers).execute();
  await tableOf(trx, 'publications', publications).execute();
}
