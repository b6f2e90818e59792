import { count } from '../../definitions/text.ts';
import { changeKey as changeStoreKey } from '../../platform/operator/change-key.ts';
import type { Handler } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { existingPlace, onStore } from './existing-store.ts';
import type { StoreFlags } from './store.ts';
import { takeStore } from './worker.ts';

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
