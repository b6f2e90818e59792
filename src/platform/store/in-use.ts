/** Whether another process works on a PostgreSQL store. An embedded one has locks in its folder instead. */
import { sql } from 'kysely';
import { EnsayoError } from '../../definitions/errors.ts';
import type { AnyDb } from './introspection.ts';
import { APPLICATION } from './store.ts';

/** Every connection of a store shares this lock. Any number will do that no other program on the database locks. */
export const IN_USE_LOCK = 0x656e7362;

/**
 * Call it before replacing the key, since a running server would keep the old one. No other process can open the store
 * until the transaction ends. A server of an earlier release takes no lock, and is known by its name.
 */
export async function refuseIfInUse(trx: AnyDb): Promise<void> {
  const { rows } = await sql`
    select 1 where not pg_try_advisory_xact_lock(${IN_USE_LOCK}) or exists (
      select from pg_stat_activity
      where datname = current_database() and application_name = ${APPLICATION} and pid <> pg_backend_pid())`.execute(
    trx,
  );
  if (rows.length > 0)
    throw new EnsayoError(
      'store_in_use',
      'An Ensayo server or worker is using this database. Stop it first.',
    );
}
