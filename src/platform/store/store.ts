import { EnsayoError, messageOf } from '../../definitions/errors.ts';
import { sentences } from '../../definitions/reason.ts';
import { certificateAdvice } from '../../integrations/sql/tls.ts';
import type { Db } from './tables.ts';

export type StoreKind = 'sqlite' | 'postgres';

/** A data folder, or the address of a PostgreSQL database. */
export type StorePlace = { kind: 'sqlite'; folder: string } | { kind: 'postgres'; url: string };

export interface Store {
  kind: StoreKind;
  db: Db;
}

/** What PostgreSQL calls the store's connections. */
export const APPLICATION = 'ensayo store';

export const noStore = (): EnsayoError =>
  new EnsayoError('no_store', 'There is no store there. Check --data or --database.');

/** `error`, in words for the operator. */
export function storeFault(place: StorePlace, error: unknown): EnsayoError {
  if (error instanceof EnsayoError) return error;
  const flag = place.kind === 'sqlite' ? '--data' : '--database';
  const message = messageOf(error);
  return new EnsayoError(
    'no_store',
    sentences(`The store cannot be opened: ${message}. Check ${flag}.`, certificateAdvice(error)),
  );
}

/** Only the driver that is needed is loaded. `onError` is told of a connection that breaks while it is idle. */
export async function connect(place: StorePlace, onError: (error: Error) => void): Promise<Store> {
  if (place.kind === 'sqlite')
    return { kind: 'sqlite', db: await (await import('./sqlite.ts')).openSqlite(place.folder) };
  return { kind: 'postgres', db: (await import('./postgres.ts')).openPostgres(place.url, onError) };
}
