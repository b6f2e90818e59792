import { count } from '../../definitions/text.ts';
import { backUp } from '../../platform/operator/backup.ts';
import { restore as restoreStore } from '../../platform/operator/restore.ts';
import { secretFile } from '../../platform/store/store-key.ts';
import type { Handler } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { existingPlace, onStore } from './existing-store.ts';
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
