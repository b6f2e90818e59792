/** An embedded store has one server and one worker. The system lets go of a lock when its process ends, however it does. */
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { EnsayoError } from '../../definitions/errors.ts';

export type Holder = 'server' | 'worker';

/** A process that has just been killed may need a moment to go. */
const WAIT_MS = 1000;

/** Gives the function that lets go, or nothing if another holds the lock. */
export function tryLock(folder: string, holder: Holder, waitMs = 0): (() => void) | undefined {
  const lock = new Database(join(folder, `${holder}.lock`), { timeout: waitMs });
  try {
    lock.pragma('journal_mode = memory');
    lock.exec('begin exclusive');
    return () => void lock.close();
  } catch (error) {
    lock.close();
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}

/** Refuses a folder that has such a holder. Gives the function that lets go. */
export function lockFolder(folder: string, holder: Holder): () => void {
  const unlock = tryLock(folder, holder, WAIT_MS);
  if (unlock) return unlock;
  throw new EnsayoError(
    'store_in_use',
    `Another Ensayo ${holder} is using ${folder}. Stop it, or give another --data. ` +
      `Several ${holder}s need PostgreSQL (--database).`,
  );
}
