import { CompiledQuery, Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import Cursor from 'pg-cursor';
import { postgresSettings } from '../../integrations/sql/postgres-settings.ts';
import { withCertificates } from '../../integrations/sql/tls.ts';
import { IN_USE_LOCK } from './in-use.ts';
import { APPLICATION } from './store.ts';
import type { Db } from './tables.ts';

const CONNECTIONS = 10;
const CONNECT_MS = 10_000;

interface Listener {
  channel: string;
  onNotification(payload: string | undefined): void;
}

/**
 * Ensayo's tables are in the schema `ensayo`, so the database may hold others. With a `listener`, there is a single
 * connection, which listens again whenever a query has had to reopen it.
 */
export function openPostgres(url: string, onError: (error: Error) => void, listener?: Listener): Db {
  const types = new pg.TypeOverrides();
  // Counts and sums would otherwise arrive as text.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    ...postgresSettings(withCertificates(url, process.cwd())),
    fallback_application_name: APPLICATION,
    // One stays open, so that an idle server is known to be using the store.
    min: 1,
    max: listener ? 1 : CONNECTIONS,
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
    types,
  });
  pool.on('error', onError);
  pool.on('connect', (client) => {
    // Between two statements of a transaction, nothing else listens for errors. The next statement reports the fault.
    client.on('error', () => {});
    client.on('notification', ({ payload }) => listener?.onNotification(payload));
  });
  return new Kysely({
    dialect: new PostgresDialect({
      pool,
      cursor: Cursor,
      async onCreateConnection(connection) {
        await connection.executeQuery(CompiledQuery.raw('set search_path to ensayo'));
        await connection.executeQuery(CompiledQuery.raw('select pg_advisory_lock_shared($1)', [IN_USE_LOCK]));
        // Some connection poolers refuse this. The listener then has to rely on polling.
        if (listener)
          await connection.executeQuery(CompiledQuery.raw(`listen ${listener.channel}`)).catch(() => {});
      },
    }),
  });
}
