/** Copies a store as it is at one moment, while servers go on working. It needs no key, and upgrades nothing. */
import { existsSync } from 'node:fs';
import { sql } from 'kysely';
import { EnsayoError } from '../../definitions/errors.ts';
import { now } from '../store/ids.ts';
import { type AnyDb, type TableShape, tablesIn } from '../store/introspection.ts';
import { readMeta } from '../store/meta.ts';
import { formatOf } from '../store/migrations.ts';
import { noStore, type Store, type StoreKind } from '../store/store.ts';
import { KEY_PROOF } from '../store/store-key.ts';
import { BACKUP_FORMAT, type Heading, type Line, readBackup, toStored, writeBackup } from './backup-file.ts';

const ROWS_AT_ONCE = 200;

/** Both begin a consistent read that does not block writers. */
const BEGIN: Record<StoreKind, string> = {
  sqlite: 'begin deferred',
  postgres: 'begin isolation level repeatable read read only',
};

/** Gives the number of rows. */
export async function backUp({ db, kind }: Store, file: string): Promise<number> {
  if (existsSync(file)) {
    await readBackup(file).catch(() => {
      throw new EnsayoError(
        'cannot_save',
        `${file} is there already, and is no backup. Choose another name.`,
      );
    });
  }
  return db.connection().execute(async (reader) => {
    await sql.raw(BEGIN[kind]).execute(reader);
    try {
      const tables = await tablesIn(reader as unknown as AnyDb, kind);
      const keyProof = tables.some(({ name }) => name === 'meta') && (await readMeta(reader, KEY_PROOF));
      if (!keyProof) throw noStore();
      const storeFormat = await formatOf(reader);
      const heading: Heading = {
        ensayo: 'backup',
        format: BACKUP_FORMAT,
        storeFormat,
        madeAt: now(),
        keyProof,
      };
      const tally = { rows: 0 };
      await writeBackup(file, linesOf(reader as unknown as AnyDb, heading, tables, tally));
      return tally.rows;
    } finally {
      // Nothing was written, and a failure here must not hide an earlier error.
      await sql`rollback`.execute(reader).catch(() => {});
    }
  });
}

async function* linesOf(
  db: AnyDb,
  heading: Heading,
  tables: readonly TableShape[],
  tally: { rows: number },
): AsyncIterable<Heading | Line> {
  yield heading;
  for (const { name, columns, byteColumns } of tables) {
    yield { table: name, columns };
    const query = db.selectFrom(name).select(columns);
    for await (const row of query.stream(byteColumns.length > 0 ? 1 : ROWS_AT_ONCE)) {
      tally.rows++;
      yield columns.map((column) => toStored(row[column] ?? null));
    }
  }
  yield tally;
}
