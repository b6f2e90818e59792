/** Encrypts a store again with a new key: all of it, or nothing. It upgrades nothing. */
import { renameSync, rmSync } from 'node:fs';
import { sql } from 'kysely';
import { EnsayoError } from '../../definitions/errors.ts';
import { HOW_TO_MAKE_A_KEY } from '../../definitions/random-key.ts';
import { refuseIfInUse } from '../store/in-use.ts';
import { type AnyDb, type Cell, tablesIn } from '../store/introspection.ts';
import { writeMeta } from '../store/meta.ts';
import { lockStore } from '../store/migrations.ts';
import { SEALED_START, type Sealer } from '../store/sealing.ts';
import { noStore, type Store, type StoreKind, type StorePlace } from '../store/store.ts';
import {
  adoptKey,
  currentKey,
  HASH_KEY,
  keepNewSecret,
  nextSecretFile,
  secretFile,
} from '../store/store-key.ts';

const ROW_ID = { sqlite: sql`rowid`, postgres: sql`ctid` };

interface Keys {
  place: StorePlace;
  secret: string | undefined;
  /** Without one, an embedded store makes its own and keeps it. */
  newSecret: string | undefined;
}

export interface Changed {
  /** How many values were encrypted again. */
  values: number;
  /** Where the new key is, if the store made it. */
  keyFile?: string;
}

/** Nothing else may be using an embedded store. */
export async function changeKey({ db, kind }: Store, keys: Keys): Promise<Changed> {
  const { place, secret, newSecret } = keys;
  // Otherwise data that is encrypted with the old key would stay in the file's free space.
  if (kind === 'sqlite') await sql`pragma secure_delete = on`.execute(db);
  const values = await db.transaction().execute(async (trx) => {
    const store = trx as unknown as AnyDb;
    await lockStore(trx, kind);
    const current = await currentKey(trx, place, secret);
    if (!current) throw noStore();
    if (newSecret === current.secret)
      throw new EnsayoError('usage', `ENSAYO_NEW_SECRET is the store's key already. ${HOW_TO_MAKE_A_KEY}`);
    if (kind === 'postgres') await refuseIfInUse(store);
    const next = await adoptKey(trx, newSecret || ownSecret(place), 'ENSAYO_NEW_SECRET');
    // Cookies are signed with the key, and guesses are counted under hashes that are made with it.
    for (const table of ['sessions', 'guesses']) await store.deleteFrom(table).execute();
    const count = await sealAgain(store, kind, current.sealer, next);
    await writeMeta(trx, HASH_KEY, current.sealer.hashKeyFor(next));
    return count;
  });
  if (place.kind === 'postgres') return { values };
  const keyFile = secretFile(place.folder);
  if (newSecret) {
    rmSync(keyFile, { force: true });
    return { values };
  }
  renameSync(nextSecretFile(place.folder), keyFile);
  return { values, keyFile };
}

function ownSecret(place: StorePlace): string {
  if (place.kind === 'sqlite') return keepNewSecret(nextSecretFile(place.folder));
  throw new EnsayoError(
    'no_secret',
    `Set ENSAYO_NEW_SECRET to the new key, and keep a copy of it. ${HOW_TO_MAKE_A_KEY}`,
  );
}

/** Every value that the old key can decrypt is sealed again, so that no list of sealed columns has to be kept. */
async function sealAgain(store: AnyDb, kind: StoreKind, old: Sealer, next: Sealer): Promise<number> {
  let count = 0;
  for (const { name, columns, byteColumns } of await tablesIn(store, kind)) {
    for (const column of columns) {
      const mayBeSealed = byteColumns.includes(column)
        ? sql<boolean>`${sql.ref(column)} is not null`
        : sql<boolean>`cast(${sql.ref(column)} as text) like ${`${SEALED_START}%`}`;
      const rows = await store.selectFrom(name).select(ROW_ID[kind].as('row')).where(mayBeSealed).execute();
      // One at a time, since a value may be a whole upload.
      for (const { row } of rows) {
        const isRow = sql<boolean>`${ROW_ID[kind]} = ${row}`;
        const found = await store.selectFrom(name).select(column).where(isRow).executeTakeFirstOrThrow();
        const sealed = resealed(found[column] ?? null, old, next);
        if (sealed === undefined) continue;
        await store
          .updateTable(name)
          .set({ [column]: sealed })
          .where(isRow)
          .execute();
        count++;
      }
    }
  }
  return count;
}

/** Undefined for a value that `old` did not seal. */
function resealed(cell: Cell, old: Sealer, next: Sealer): Cell | undefined {
  let opened: Buffer;
  try {
    opened = Buffer.isBuffer(cell) ? old.openBytes(cell) : old.openText(String(cell));
  } catch {
    return undefined;
  }
  return Buffer.isBuffer(cell) ? next.sealBytes(opened) : next.sealText(opened);
}
