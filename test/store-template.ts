/** A store on PostgreSQL is migrated once for the whole suite, and then copied. */
import pg from 'pg';
import { inject } from 'vitest';
import { createLog } from '../src/platform/log.ts';
import { openPlatform } from '../src/platform/platform.ts';

async function makeTemplate(postgres, name, secret) {
  const { connection: url } = await postgres.createLasting({ name });
  const platform = await openPlatform({ place: { kind: 'postgres', url }, secret, log: createLog('silent') });
  // The queue makes its own tables when it is first opened.
  await (await platform.queue.dispatch.open(() => {})).close();
  await platform.close();
}

export async function migratedDatabase(postgres, secret) {
  const template = inject('storeTemplate');
  const client = new pg.Client(await postgres.address());
  await client.connect();
  try {
    // Other test files wait here until this connection ends.
    await client.query('select pg_advisory_lock(hashtext($1))', [template]);
    const { rowCount } = await client.query('select from pg_database where datname = $1', [template]);
    if (rowCount === 0) await makeTemplate(postgres, template, secret);
  } finally {
    await client.end();
  }
  return postgres.createLasting({ template });
}
