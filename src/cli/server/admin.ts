/** The `admin` commands: the operator's ways to let a program or a person in, and to look after the store. */

import { existsSync } from 'node:fs';
import { keepOpen } from '../../context/resources.ts';
import { within } from '../../definitions/errors.ts';
import { parse } from '../../definitions/parse.ts';
import type { Role } from '../../definitions/roles.ts';
import { count } from '../../definitions/text.ts';
import { label } from '../../definitions/values.ts';
import { addServiceAccount } from '../../platform/access/api-keys.ts';
import { ensureOrganisation } from '../../platform/access/organisations.ts';
import { operatorIn } from '../../platform/access/roles.ts';
import { invite as addInvitation } from '../../platform/accounts/invitations.ts';
import { resetLink } from '../../platform/accounts/password-reset.ts';
import { email } from '../../platform/accounts/people.ts';
import { lastServerUrl } from '../../platform/accounts/server-url.ts';
import { backUp } from '../../platform/operator/backup.ts';
import { changeKey as changeStoreKey } from '../../platform/operator/change-key.ts';
import { restore as restoreStore } from '../../platform/operator/restore.ts';
import type { Platform } from '../../platform/platform.ts';
import { sqliteFile } from '../../platform/store/sqlite.ts';
import { connect, noStore, type Store, type StorePlace, storeFault } from '../../platform/store/store.ts';
import { secretFile } from '../../platform/store/store-key.ts';
import type { Handler } from '../command.ts';
import { DEFAULT_PORT } from '../flag-values.ts';
import { openStore, placeOf, type StoreFlags } from './store.ts';
import { takeStore } from './worker.ts';

type RoleFlags = { org: string; role: Role };

interface LinkFlags extends StoreFlags {
  email: string;
  url?: string;
}

const urlFor = async ({ url }: LinkFlags, { db }: Platform): Promise<string> =>
  url?.replace(/\/$/, '') ?? (await lastServerUrl(db)) ?? `http://127.0.0.1:${DEFAULT_PORT}`;

export const key: Handler<StoreFlags & RoleFlags & { name?: string }> = async ({ options, terminal }) => {
  const { role } = options;
  const organisation = within(['--org'], () => parse(label, options.org));
  const name = within(['--name'], () => parse(label, options.name ?? `Service account (${role})`));
  const platform = await openStore(options);
  const operator = operatorIn(await ensureOrganisation(platform.db, organisation));
  const made = await addServiceAccount(platform, operator, { name, role });
  terminal.printJsonOr({ ...made, organisation, role }, made.key);
};

export const invite: Handler<LinkFlags & RoleFlags> = async ({ options, terminal }) => {
  const organisation = within(['--org'], () => parse(label, options.org));
  const invited = { email: within(['--email'], () => parse(email, options.email)), role: options.role };
  const platform = await openStore(options);
  const operator = operatorIn(await ensureOrganisation(platform.db, organisation));
  const made = await addInvitation(platform, operator, await urlFor(options, platform), invited);
  terminal.printJsonOr({ ...made, organisation }, made.link);
};

export const resetPassword: Handler<LinkFlags> = async ({ options, terminal }) => {
  const address = within(['--email'], () => parse(email, options.email));
  const platform = await openStore(options);
  const { link, expiresAt } = await resetLink(platform, await urlFor(options, platform), address);
  terminal.printJsonOr({ link, expiresAt, email: address }, link);
};

export const backup: Handler<StoreFlags> = async ({ args: [file = ''], options, terminal }) => {
  const place = existingPlace(options);
  const rows = await onStore(place, (store) => backUp(store, file));
  terminal.printJsonOr({ file, rows }, `Saved ${count(rows, 'row')} in ${file}.`);
  const key =
    place.kind === 'sqlite' && !process.env.ENSAYO_SECRET ? secretFile(place.folder) : 'ENSAYO_SECRET';
  terminal.note(
    `The key is not in the backup, which cannot be restored without it. Keep a copy of ${key} elsewhere.`,
  );
};

export const restore: Handler<StoreFlags> = async ({ args: [file = ''], options, terminal }) => {
  const place = placeOf(options);
  const { rows, madeAt } = await onStore(place, async (store) => {
    await takeStore({ place });
    await takeStore({ place }, 'worker');
    return restoreStore(store, file, { place, secret: process.env.ENSAYO_SECRET });
  });
  terminal.printJsonOr(
    { file, rows, madeAt },
    `Restored ${count(rows, 'row')}, as they were at ${madeAt}. Start the server with the same key.`,
  );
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
  terminal.printJsonOr(changed, `Encrypted ${count(changed.values, 'value')} with the new key. ${next}`);
  terminal.note(
    'Everyone has to sign in again. Earlier backups still open with the old key, so make a new one.',
  );
};

function existingPlace(flags: StoreFlags): StorePlace {
  const place = placeOf(flags);
  if (place.kind === 'sqlite' && !existsSync(sqliteFile(place.folder))) throw noStore();
  return place;
}

/** Takes the store as it is. Opening it as a server does would upgrade it. */
async function onStore<Result>(place: StorePlace, work: (store: Store) => Promise<Result>): Promise<Result> {
  try {
    const store = await connect(place, () => {});
    keepOpen(() => store.db.destroy());
    return await work(store);
  } catch (error) {
    throw storeFault(place, error);
  }
}
