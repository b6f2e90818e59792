import { nullable, partOf, text } from '../store/schema.ts';

/** The bytes of an organisation's files. A file's entry names them by their hash. */
export const uploads = {
  organisation_id: partOf('organisations'),
  sha256: text(),
  /** When the last file with these bytes was replaced or deleted. */
  retired_at: nullable(text()),
};

/** The bytes that each run started with. */
export const runUploads = { run_id: partOf('runs'), sha256: text() };
