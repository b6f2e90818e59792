/** Fills an empty store from a backup of either kind of store: all of it, or nothing. */
import { sql } from 'kysely';
import { EnsayoError, messageOf } from '../../definitions/errors.ts';
import { refuseIfInUse } from '../store/in-use.ts';
import { type AnyDb, type Cell, tablesIn, withKeysCheckedLast } from '../store/introspection.ts';
import { lockStore, STORE_FORMAT, upgrade } from '../store/migrations.ts';
import type { Store, StoreKind, StorePlace } from '../store/store.ts';
import { provenSealer, secretOf } from '../store/store-key.ts';
import { damaged, fromStored, type Line, readBackup } from './backup-file.ts';

/** What a server writes by merely starting. A row in any other table is somebody's work. */
const OF_A_FIRST_START = ['meta', 'organisations', 'links', 'guesses'];
/** Both stores limit the values that one statement may have. */
const VALUES_AT_ONCE = 5000;
const BYTES_AT_ONCE = 4 * 1024 * 1024;

/** The store's connection is of no further use afterwards. */
export async function restore(
  { db, kind }: Store,
  file: string,
  key: { place: StorePlace; secret: string | undefined },
): Promise<{ madeAt: string; rows: number }> {
  const { storeFormat, keyProof, madeAt, lines } = await readBackup(file);
  if (storeFormat > STORE_FORMAT) {
    throw new EnsayoError(
      'unknown_format',
      `${file} is of a store of format ${storeFormat}, and this Ensayo reads up to format ${STORE_FORMAT}. It needs a later Ensayo.`,
    );
  }
  const secret = secretOf(key.place, key.secret);
  if (!secret || !provenSealer(secret, keyProof)) {
    throw new EnsayoError(
      secret ? 'wrong_secret' : 'no_secret',
      `This backup needs ${secret ? 'another key' : 'its key'}. Set ENSAYO_SECRET to that of the store that it was made from: ` +
        'an embedded one keeps it in the file "secret".',
    );
  }
  if (kind === 'sqlite') await sql`pragma foreign_keys = off`.execute(db);

  return db.transaction().execute(async (trx) => {
    const store = trx as unknown as AnyDb;
    await lockStore(trx, kind);
    await clear(store, kind);
    // Make the tables in the backup's format, fill them, and only then upgrade them.
    await upgrade(trx, kind, 0, storeFormat);
    for (const { name } of await tablesIn(store, kind)) await store.deleteFrom(name).execute();
    let rows = 0;
    await withKeysCheckedLast(store, kind, async () => {
      rows = await fill(store, lines, file);
    }).catch((error: unknown) => {
      if (error instanceof EnsayoError) throw error;
      throw new EnsayoError(
        'cannot_restore',
        `${file} cannot be restored, and may be damaged: ${messageOf(error)}.`,
      );
    });
    await upgrade(trx, kind, storeFormat, STORE_FORMAT);
    return { madeAt, rows };
  });
}

async function clear(store: AnyDb, kind: StoreKind): Promise<void> {
  const names = (await tablesIn(store, kind)).map(({ name }) => name);
  for (const name of names.filter((each) => !OF_A_FIRST_START.includes(each))) {
    if (!(await store.selectFrom(name).select(sql`1`.as('one')).limit(1).executeTakeFirst())) continue;
    throw new EnsayoError(
      'store_not_empty',
      'This store is not empty. Restore into a new folder or a new database.',
    );
  }
  if (kind === 'postgres') await refuseIfInUse(store);
  for (const name of names.filter((each) => each !== 'meta')) {
    const drop = store.schema.dropTable(name);
    await (kind === 'postgres' ? drop.cascade() : drop).execute();
  }
}

/** Gives the number of rows. */
async function fill(store: AnyDb, lines: AsyncIterable<Line>, file: string): Promise<number> {
  let current: { table: string; columns: string[] } | undefined;
  let waiting: Record<string, Cell>[] = [];
  let [bytes, rows] = [0, 0];
  let stated: number | undefined;

  async function flush(): Promise<void> {
    if (current && waiting.length > 0) await store.insertInto(current.table).values(waiting).execute();
    [waiting, bytes] = [[], 0];
  }

  for await (const line of lines) {
    if (!Array.isArray(line)) {
      await flush();
      [current, stated] = 'table' in line ? [line, undefined] : [undefined, line.rows];
      continue;
    }
    if (line.length !== current?.columns.length) throw damaged(file, 'a row does not fit its table');
    const cells = line.map(fromStored);
    waiting.push(Object.fromEntries(current.columns.map((column, index) => [column, cells[index] ?? null])));
    for (const cell of cells) bytes += typeof cell === 'number' ? 0 : (cell?.length ?? 0);
    rows++;
    if (bytes > BYTES_AT_ONCE || waiting.length * cells.length > VALUES_AT_ONCE) await flush();
  }
  if (stated !== rows) throw damaged(file, 'some of its rows are missing');
  return rows;
}
