/** The store's format is the number of migrations that it has had. */

import { sql } from 'kysely';
import { EnsayoError } from '../../definitions/errors.ts';
import { createAccessTables } from '../access/tables.ts';
import { createAccountTables } from '../accounts/tables.ts';
import { createAuditTables } from '../audit/tables.ts';
import { createConnectorTables } from '../connectors/tables.ts';
import { addDeletedTools, createEntryTables } from '../entries/tables.ts';
import { createUploadTables } from '../files/tables.ts';
import { createLiveTables, extendLiveTables } from '../live/tables.ts';
import { createNoticeTables, extendNoticeTables } from '../notices/tables.ts';
import { createRunTables, extendRunTables } from '../runs/tables.ts';
import { addLastProblemData, createScheduleTables } from '../schedules/tables.ts';
import { addTaskLeases, createTaskTables } from '../tasks/tables.ts';
import { primary, text } from './columns.ts';
import { readMeta, writeMeta } from './meta.ts';
import { tableOf } from './schema.ts';
import type { Store, StoreKind } from './store.ts';
import type { Db, Trx } from './tables.ts';

type Step = (trx: Trx, kind: StoreKind) => Promise<void>;

/** A migration that has been released never changes. A new one goes at the end. */
const MIGRATIONS: Step[][] = [
  [
    createAccessTables,
    createAuditTables,
    createEntryTables,
    createAccountTables,
    createRunTables,
    createNoticeTables,
    createLiveTables,
    createConnectorTables,
    createUploadTables,
    createScheduleTables,
    createTaskTables,
  ],
  [extendRunTables, extendNoticeTables, addDeletedTools, extendLiveTables, addTaskLeases, addLastProblemData],
];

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
  for (const step of MIGRATIONS.slice(from, to).flat()) await step(trx, kind);
  if (from < to) await writeMeta(trx, 'format', String(to));
}
