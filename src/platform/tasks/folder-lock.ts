/** One process works on an embedded store. It holds a lock that the system lets go when it ends, however it does. */
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { EnsayoError } from '../../definitions/errors.ts';

/** A server that has just been killed may need a moment to go. */
const WAIT_MS = 1000;

/** Gives the function that lets go. */
export function lockFolder(folder: string): () => void {
  const lock = new Database(join(folder, 'worker.lock'), { timeout: WAIT_MS });
  try {
    lock.pragma('journal_mode = memory');
    lock.exec('begin exclusive');
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (!(error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY')) throw error;
    throw new EnsayoError(
      'store_in_use',
      `Another Ensayo is at work on ${folder}. Stop it, or give another --data. ` +
        'Further servers and workers need PostgreSQL (--database).',
    );
  }
}
