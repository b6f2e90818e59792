/** How the first person gets into a store that has nobody. */
import { addMember } from '../access/members.ts';
import { ensureOrganisation } from '../access/organisations.ts';
import type { Platform } from '../platform.ts';
import type { Trx } from '../store/tables.ts';
import { addLink, deadLink, findLink } from './links.ts';
import { addPerson, hashPassword, hasPeople } from './people.ts';
import type { Credentials, Visitor } from './sessions.ts';

/** Each server that starts has a link of its own. The first to be used ends them all. */
export async function setupLink({ db }: Platform, url: string): Promise<string | undefined> {
  return (await hasPeople(db)) ? undefined : (await addLink(db, url, { kind: 'setup' })).link;
}

/** A transaction that comes second waits here until the first has ended. */
export async function endSetupLinks(trx: Trx): Promise<void> {
  await trx.deleteFrom('links').where('kind', '=', 'setup').execute();
}

export async function makeFirstAdmin(
  platform: Platform,
  visitor: Visitor,
  given: Credentials & { token: string; name: string; organisation: string },
): Promise<void> {
  await findLink(platform, visitor, given.token, 'setup');
  const hash = await hashPassword(given.password);
  await platform.db.transaction().execute(async (trx) => {
    await endSetupLinks(trx);
    if (await hasPeople(trx)) throw deadLink();
    const person = await addPerson(trx, given, hash);
    const organisationId = await ensureOrganisation(trx, given.organisation);
    await platform.workspaces.change(
      organisationId,
      () => addMember(trx, organisationId, person, 'admin'),
      trx,
    );
  });
}
