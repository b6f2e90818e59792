import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { CompiledQuery, type DatabaseConnection, Kysely, SqliteDialect, SqliteDriver } from 'kysely';
import type { Db } from './tables.ts';

const BUSY_MS = 10_000;
const RETRY_MS = 50;
const MOST_RETRYING_MS = 500;

export const sqliteFile = (folder: string): string => join(folder, 'ensayo.db');

/** A transaction that starts as a read cannot wait to write while another process, such as `admin`, does. */
class WritingDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

/** SQLite does not wait for this lock by itself, so of two first starts one could fail. */
async function useLog(database: Database.Database): Promise<void> {
  for (let waitedMs = 0; ; waitedMs += RETRY_MS) {
    try {
      database.pragma('journal_mode = wal');
      return;
    } catch (error) {
      const isBusy = error instanceof Database.SqliteError && error.code.startsWith('SQLITE_BUSY');
      if (!isBusy || waitedMs >= MOST_RETRYING_MS) throw error;
      await sleep(RETRY_MS);
    }
  }
}

export async function openSqlite(folder: string): Promise<Db> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const database = new Database(sqliteFile(folder), { timeout: BUSY_MS });
  await useLog(database);
  // A claim has to outlast a power cut, or a real call could be made twice.
  database.pragma('synchronous = full');
  database.pragma('foreign_keys = on');
  const dialect = new SqliteDialect({ database });
  dialect.createDriver = () => new WritingDriver({ database });
  return new Kysely({ dialect });
}
