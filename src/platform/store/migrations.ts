/** The store's format is the number of migrations that it has had. */

import { sql } from 'kysely';
import { EnsayoError } from '../../definitions/errors.ts';
import { createAccessTables } from '../access/tables.ts';
import { createAccountTables } from '../accounts/tables.ts';
import { createAuditTables } from '../audit/tables.ts';
import { createConnectorTables } from '../connectors/tables.ts';
import { createEntryTables } from '../entries/tables.ts';
import { createLiveTables } from '../live/tables.ts';
import { createRunTables } from '../runs/tables.ts';
import { createScheduleTables } from '../schedules/tables.ts';
import { createTaskTables } from '../tasks/tables.ts';
import { readMeta, writeMeta } from './meta.ts';
import type { Store, StoreKind } from './store.ts';
import type { Trx } from './tables.ts';

type Step = (trx: Trx, kind: StoreKind) => Promise<void>;

/** A migration that has been released never changes. A new one goes at the end. */
const MIGRATIONS: Step[][] = [
  [
    createAccessTables,
    createAuditTables,
    createEntryTables,
    createAccountTables,
    createRunTables,
    createLiveTables,
    createConnectorTables,
    createScheduleTables,
    createTaskTables,
  ],
];

export const STORE_FORMAT = MIGRATIONS.length;

/** Any number will do that no other program on the database locks. */
const MIGRATION_LOCK = 0x656e7361;

/** All or nothing, and once however many processes start together. `check` may still refuse the store. */
export function migrate<Result>({ db, kind }: Store, check: (trx: Trx) => Promise<Result>): Promise<Result> {
  return db.transaction().execute(async (trx) => {
    if (kind === 'postgres') {
      await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(trx);
      await trx.schema.createSchema('ensayo').ifNotExists().execute();
    }
    await trx.schema
      .createTable('meta')
      .ifNotExists()
      .addColumn('key', 'text', (column) => column.primaryKey())
      .addColumn('value', 'text', (column) => column.notNull())
      .execute();
    const format = Number((await readMeta(trx, 'format')) ?? 0);
    if (!(format <= STORE_FORMAT)) {
      throw new EnsayoError(
        'unknown_format',
        `This store is of format ${format}, and this Ensayo reads up to format ${STORE_FORMAT}. ` +
          'It needs a later Ensayo, and has not been changed.',
      );
    }
    const result = await check(trx);
    for (const step of MIGRATIONS.slice(format).flat()) await step(trx, kind);
    if (format < STORE_FORMAT) await writeMeta(trx, 'format', String(STORE_FORMAT));
    return result;
  });
}
