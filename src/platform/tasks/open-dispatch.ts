import type { Logger } from 'pino';
import type { StorePlace } from '../store/store.ts';
import type { Db } from '../store/tables.ts';
import type { Dispatch } from './dispatch.ts';

/** Loads and starts the store's own at the first need, so a command that adds no task pays for neither. */
export function dispatchFor(db: Db, place: StorePlace, log: Logger): Dispatch {
  let starting: Promise<Dispatch> | undefined;

  async function start(): Promise<Dispatch> {
    if (place.kind === 'sqlite')
      return (await import('./embedded-dispatch.ts')).embeddedDispatch(db, place.folder);
    return (await import('./postgres/dispatch.ts')).postgresDispatch(db, place.url, log);
  }

  function started(): Promise<Dispatch> {
    starting ??= start().catch((error: unknown) => {
      starting = undefined;
      throw error;
    });
    return starting;
  }

  return {
    added: async (trx, rows) => (await started()).added(trx, rows),
    dropped: async (trx, rows) => (await started()).dropped(trx, rows),
    open: async (wake) => (await started()).open(wake),
    close: async () => (await starting?.catch(() => undefined))?.close(),
  };
}
