/** Backing up, restoring and changing the key. They take a store as it is: opening it as a server does would upgrade it. */

import { existsSync } from 'node:fs';
import { keepOpen } from '../../context/resources.ts';
import { count } from '../../definitions/text.ts';
import { backUp } from '../../platform/operator/backup.ts';
import { changeKey as changeStoreKey } from '../../platform/operator/change-key.ts';
import { restore as restoreStore } from '../../platform/operator/restore.ts';
import { sqliteFile } from '../../platform/store/sqlite.ts';
import { connect, noStore, type Store, type StorePlace, storeFault } from '../../platform/store/store.ts';
import { secretFile } from '../../platform/store/store-key.ts';
import type { Handler } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { placeOf, type StoreFlags } from './store.ts';
import { takeStore } from './worker.ts';

export const backup: Handler<StoreFlags> = async ({ args: [file = ''], options, terminal }) => {
  const place = existingPlace(options);
  const rows = await onStore(place, (store) => backUp(store, file));
  if (options.json) terminal.printJson({ file, rows });
  else terminal.print(`Saved ${count(rows, 'row')} in ${file}.`);
  const key =
    place.kind === 'sqlite' && !process.env.ENSAYO_SECRET ? secretFile(place.folder) : 'ENSAYO_SECRET';
  terminal.note(
    `The key is not in the backup, which cannot be restored without it. Keep a copy of ${key} elsewhere.`,
  );
  return EXIT.ok;
};

export const restore: Handler<StoreFlags> = async ({ args: [file = ''], options, terminal }) => {
  const place = placeOf(options);
  const { rows, madeAt } = await onStore(place, async (store) => {
    await takeStore({ place });
    await takeStore({ place }, 'worker');
    return restoreStore(store, file, { place, secret: process.env.ENSAYO_SECRET });
  });
  if (options.json) terminal.printJson({ file, rows, madeAt });
  else
    terminal.print(
      `Restored ${count(rows, 'row')}, as they were at ${madeAt}. Start the server with the same key.`,
    );
  return EXIT.ok;
};

export const changeKey: Handler<StoreFlags> = async ({ options, terminal }) => {
  const place = existingPlace(options);
  const { ENSAYO_SECRET: secret, ENSAYO_NEW_SECRET: newSecret } = process.env;
  const changed = await onStore(place, async (store) => {
    await takeStore({ place });
    await takeStore({ place }, 'worker');
    return changeStoreKey(store, { place, secret, newSecret });
  });
  const next = changed.keyFile
    ? `It is in ${changed.keyFile}. Keep a copy elsewhere, and start the server without ENSAYO_SECRET.`
    : 'Set ENSAYO_SECRET to it for every server and worker.';
  if (options.json) terminal.printJson(changed);
  else terminal.print(`Encrypted ${count(changed.values, 'value')} with the new key. ${next}`);
  terminal.note(
    'Everyone has to sign in again. Earlier backups still open with the old key, so make a new one.',
  );
  return EXIT.ok;
};

function existingPlace(flags: StoreFlags): StorePlace {
  const place = placeOf(flags);
  if (place.kind === 'sqlite' && !existsSync(sqliteFile(place.folder))) throw noStore();
  return place;
}

async function onStore<Result>(place: StorePlace, work: (store: Store) => Promise<Result>): Promise<Result> {
  try {
    const store = await connect(place, () => {});
    keepOpen(() => store.db.destroy());
    return await work(store);
  } catch (error) {
    throw storeFault(place, error);
  }
}
