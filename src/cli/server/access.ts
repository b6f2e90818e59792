/** The operator's ways to let a program or a person in: `admin key`, `admin invite` and `admin reset-password`. */
import { within } from '../../definitions/errors.ts';
import { parse } from '../../definitions/parse.ts';
import type { Role } from '../../definitions/roles.ts';
import { label } from '../../definitions/values.ts';
import { addServiceAccount } from '../../platform/access/api-keys.ts';
import { ensureOrganisation } from '../../platform/access/organisations.ts';
import { operatorIn } from '../../platform/access/roles.ts';
import { invite as addInvitation } from '../../platform/accounts/invitations.ts';
import { resetLink } from '../../platform/accounts/password-reset.ts';
import { email } from '../../platform/accounts/people.ts';
import { lastServerUrl } from '../../platform/accounts/server-url.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Handler } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { DEFAULT_PORT } from './flags.ts';
import { openStore, type StoreFlags } from './store.ts';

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
  if (options.json) terminal.printJson({ ...made, organisation, role });
  else terminal.print(made.key);
  return EXIT.ok;
};

export const invite: Handler<LinkFlags & RoleFlags> = async ({ options, terminal }) => {
  const organisation = within(['--org'], () => parse(label, options.org));
  const invited = { email: within(['--email'], () => parse(email, options.email)), role: options.role };
  const platform = await openStore(options);
  const operator = operatorIn(await ensureOrganisation(platform.db, organisation));
  const made = await addInvitation(platform, operator, await urlFor(options, platform), invited);
  if (options.json) terminal.printJson({ ...made, organisation });
  else terminal.print(made.link);
  return EXIT.ok;
};

export const resetPassword: Handler<LinkFlags> = async ({ options, terminal }) => {
  const address = within(['--email'], () => parse(email, options.email));
  const platform = await openStore(options);
  const { link, expiresAt } = await resetLink(platform, await urlFor(options, platform), address);
  if (options.json) terminal.printJson({ link, expiresAt, email: address });
  else terminal.print(link);
  return EXIT.ok;
};
