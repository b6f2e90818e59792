/** The store's format is the number of migrations that it has had. */

import { sql } from 'kysely';
import { EnsayoError } from '../../definitions/errors.ts';
import { MIGRATIONS } from './formats.ts';
import { readMeta, writeMeta } from './meta.ts';
import { primary, tableOf, text } from './schema.ts';
import type { Store, StoreKind } from './store.ts';
import type { Db, Trx } from './tables.ts';

export const STORE_FORMAT = MIGRATIONS.length;

/** Any number will do that no other program on the database locks. */
const MIGRATION_LOCK = 0x656e7361;

/** All or nothing, and once however many processes start together. `check` may still refuse the store. */
export function migrate<Result>({ db, kind }: Store, check: (trx: Trx) => Promise<Result>): Promise<Result> {
  return db.transaction().execute(async (trx) => {
    const format = await lockStore(trx, kind);
    const result = await check(trx);
    await upgrade(trx, kind, format, STORE_FORMAT);
    return result;
  });
}

/** Keeps other processes from opening the store until the transaction ends. Gives its format, 0 for a new one. */
export async function lockStore(trx: Trx, kind: StoreKind): Promise<number> {
  if (kind === 'postgres') {
    await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(trx);
    await trx.schema.createSchema('ensayo').ifNotExists().execute();
  }
  await tableOf(trx, 'meta', { key: primary, value: text() }).ifNotExists().execute();
  return formatOf(trx);
}

/** Refuses a store of a later release. */
export async function formatOf(db: Db): Promise<number> {
  const format = Number((await readMeta(db, 'format')) ?? 0);
  if (format <= STORE_FORMAT) return format;
  throw new EnsayoError(
    'unknown_format',
    `This store is of format ${format}, and this Ensayo reads up to format ${STORE_FORMAT}. ` +
      'It needs a later Ensayo, and has not been changed.',
  );
}

export async function upgrade(trx: Trx, kind: StoreKind, from: number, to: number): Promise<void> {
  for (const migration of MIGRATIONS.slice(from, to)) await migration(trx, kind);
  if (from < to) await writeMeta(trx, 'format', String(to));
}
