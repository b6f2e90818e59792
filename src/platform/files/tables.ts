import { bytes, nullable, partOf, text } from '../store/columns.ts';
import { type RowOf, tableOf } from '../store/schema.ts';
import type { StoreKind } from '../store/store.ts';
import type { Trx } from '../store/tables.ts';

/** The bytes of an organisation's files. A file's entry names them by their hash. */
const uploads = {
  organisation_id: partOf('organisations'),
  sha256: text(),
  /** When the last file with these bytes was replaced or deleted. */
  retired_at: nullable(text()),
};

/** The bytes that each run started with. */
const runUploads = { run_id: partOf('runs'), sha256: text() };

export interface UploadTables {
  uploads: RowOf<typeof uploads> & { content: Buffer };
  run_uploads: RowOf<typeof runUploads>;
}

export async function createUploadTables(trx: Trx, kind: StoreKind): Promise<void> {
  // The content is encrypted. It comes last, so that SQLite reads the other columns without going through it.
  await tableOf(trx, 'uploads', { ...uploads, content: bytes(kind) })
    .addPrimaryKeyConstraint('uploads_by_hash', ['organisation_id', 'sha256'])
    .execute();
  await tableOf(trx, 'run_uploads', runUploads)
    .addPrimaryKeyConstraint('run_uploads_by_run', ['run_id', 'sha256'])
    .execute();
}
