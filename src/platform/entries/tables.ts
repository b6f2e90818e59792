import { integer, nullable, partOf, primary, text } from '../store/columns.ts';
import { createIndex, type RowOf, tableOf } from '../store/schema.ts';
import type { Trx } from '../store/tables.ts';
import type { Kind } from './kinds.ts';

const entries = {
  id: primary,
  organisation_id: partOf('organisations'),
  kind: text<Kind>(),
  name: text(),
  revision: integer(),
  /** Sealed. */
  content: text(),
  /** JSON. */
  shares: text(),
  owner_id: nullable(text()),
  saved_by: nullable(text()),
  saved_at: text(),
};

const deletedTools = {
  id: primary,
  organisation_id: partOf('organisations'),
  /** JSON. */
  facts: text(),
};

export interface EntryTables {
  entries: RowOf<typeof entries>;
  deleted_tools: RowOf<typeof deletedTools>;
}

export async function createEntryTables(trx: Trx): Promise<void> {
  await tableOf(trx, 'entries', entries)
    .addUniqueConstraint('entries_by_name', ['organisation_id', 'kind', 'name'])
    .execute();
}

export async function addDeletedTools(trx: Trx): Promise<void> {
  await tableOf(trx, 'deleted_tools', deletedTools).execute();
  await createIndex(trx, 'deleted_tools_by_organisation', 'deleted_tools', ['organisation_id']);
}
