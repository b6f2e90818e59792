import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { CompiledQuery, type DatabaseConnection, Kysely, SqliteDialect, SqliteDriver } from 'kysely';
import type { Db } from './tables.ts';

const BUSY_MS = 10_000;

export const sqliteFile = (folder: string): string => join(folder, 'ensayo.db');

/** A transaction that starts as a read cannot wait to write while another process, such as `admin`, does. */
class WritingDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

export function openSqlite(folder: string): Db {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const database = new Database(sqliteFile(folder), { timeout: BUSY_MS });
  database.pragma('journal_mode = wal');
  // A claim has to outlast a power cut, or a real call could be made twice.
  database.pragma('synchronous = full');
  database.pragma('foreign_keys = on');
  const dialect = new SqliteDialect({ database });
  dialect.createDriver = () => new WritingDriver({ database });
  return new Kysely({ dialect });
}
