/** The operator's ways to let a person in: `admin invite` and `admin reset-password`. */
import { within } from '../../definitions/errors.ts';
import { parse } from '../../definitions/parse.ts';
import type { Role } from '../../definitions/roles.ts';
import { label } from '../../definitions/values.ts';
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

interface LinkFlags extends StoreFlags {
  email: string;
  url?: string;
}

const urlFor = async ({ url }: LinkFlags, { db }: Platform): Promise<string> =>
  url?.replace(/\/$/, '') ?? (await lastServerUrl(db)) ?? `http://127.0.0.1:${DEFAULT_PORT}`;

export const invite: Handler<LinkFlags & { org: string; role: Role }> = async ({ options, terminal }) => {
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
