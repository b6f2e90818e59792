import { partOf, required } from '../store/columns.ts';
import type { StoreKind } from '../store/store.ts';
import type { Trx } from '../store/tables.ts';

export interface UploadTables {
  /** The bytes of an organisation's files. A file's entry names them by their hash. */
  uploads: {
    organisation_id: string;
    sha256: string;
    /** When the last file that had these bytes ceased to. */
    retired_at: string | null;
    /** Encrypted. It comes last, so that SQLite reads the other columns without going through it. */
    content: Buffer;
  };
  /** The bytes that each run started with. */
  run_uploads: { run_id: string; sha256: string };
}

export async function createUploadTables({ schema }: Trx, kind: StoreKind): Promise<void> {
  await schema
    .createTable('uploads')
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('sha256', 'text', required)
    .addColumn('retired_at', 'text')
    .addColumn('content', kind === 'sqlite' ? 'blob' : 'bytea', required)
    .addPrimaryKeyConstraint('uploads_by_hash', ['organisation_id', 'sha256'])
    .execute();
  await schema
    .createTable('run_uploads')
    .addColumn('run_id', 'text', partOf('runs'))
    .addColumn('sha256', 'text', required)
    .addPrimaryKeyConstraint('run_uploads_by_run', ['run_id', 'sha256'])
    .execute();
}
