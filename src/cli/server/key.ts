import { within } from '../../definitions/errors.ts';
import { parse } from '../../definitions/parse.ts';
import type { Role } from '../../definitions/roles.ts';
import { label } from '../../definitions/values.ts';
import { addServiceAccount } from '../../platform/access/api-keys.ts';
import { ensureOrganisation } from '../../platform/access/organisations.ts';
import { operatorIn } from '../../platform/access/roles.ts';
import type { Handler } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { openStore, type StoreFlags } from './store.ts';

export const key: Handler<StoreFlags & { org: string; role: Role; name?: string }> = async ({
  options,
  terminal,
}) => {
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
