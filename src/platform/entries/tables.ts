import { partOf, primary, required } from '../store/columns.ts';
import type { Trx } from '../store/tables.ts';
import type { Kind } from './kinds.ts';

export interface EntryTables {
  entries: {
    id: string;
    organisation_id: string;
    kind: Kind;
    name: string;
    revision: number;
    /** Sealed. */
    content: string;
    /** JSON. */
    shares: string;
    owner_id: string | null;
    saved_by: string | null;
    saved_at: string;
  };
  deleted_tools: {
    id: string;
    organisation_id: string;
    /** JSON. */
    facts: string;
  };
}

export async function createEntryTables({ schema }: Trx): Promise<void> {
  await schema
    .createTable('entries')
    .addColumn('id', 'text', primary)
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('kind', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('revision', 'integer', required)
    .addColumn('content', 'text', required)
    .addColumn('shares', 'text', required)
    .addColumn('owner_id', 'text')
    .addColumn('saved_by', 'text')
    .addColumn('saved_at', 'text', required)
    .addUniqueConstraint('entries_by_name', ['organisation_id', 'kind', 'name'])
    .execute();
}

export async function addDeletedTools({ schema }: Trx): Promise<void> {
  await schema
    .createTable('deleted_tools')
    .addColumn('id', 'text', primary)
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('facts', 'text', required)
    .execute();
  await schema
    .createIndex('deleted_tools_by_organisation')
    .on('deleted_tools')
    .column('organisation_id')
    .execute();
}
