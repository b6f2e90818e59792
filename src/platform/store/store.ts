import type { Db } from './tables.ts';

export type StoreKind = 'sqlite' | 'postgres';

/** A data folder, or the address of a PostgreSQL database. */
export type StorePlace = { kind: 'sqlite'; folder: string } | { kind: 'postgres'; url: string };

export interface Store {
  kind: StoreKind;
  db: Db;
}

/** Only the driver that is needed is loaded. `onError` is told of a connection that breaks while it is idle. */
export async function connect(place: StorePlace, onError: (error: Error) => void): Promise<Store> {
  if (place.kind === 'sqlite')
    return { kind: 'sqlite', db: (await import('./sqlite.ts')).openSqlite(place.folder) };
  return { kind: 'postgres', db: (await import('./postgres.ts')).openPostgres(place.url, onError) };
}
