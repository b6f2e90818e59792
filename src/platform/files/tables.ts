import { partOf, required } from '../store/columns.ts';
import type { StoreKind } from '../store/store.ts';
import type { Trx } from '../store/tables.ts';

export interface UploadTables {
  /** The bytes of an organisation's files. A file's entry names them by their hash. */
  uploads: {
    organisation_id: string;
    sha256: string;
    stored_at: string;
    /** When the last file that had these bytes ceased to. */
    retired_at: string | null;
    /** Encrypted. It comes last, so that SQLite reads the other columns without going through it. */
    content: Buffer;
  };
}

export async function createUploadTables({ schema }: Trx, kind: StoreKind): Promise<void> {
  await schema
    .createTable('uploads')
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('sha256', 'text', required)
    .addColumn('stored_at', 'text', required)
    .addColumn('retired_at', 'text')
    .addColumn('content', kind === 'sqlite' ? 'blob' : 'bytea', required)
    .addPrimaryKeyConstraint('uploads_by_hash', ['organisation_id', 'sha256'])
    .execute();
}
