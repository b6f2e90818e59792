/** An account may belong to many organisations, so only the operator, and no admin, can have its password reset. */
import { invalid } from '../../definitions/errors.ts';
import type { Platform } from '../platform.ts';
import { forgetGuesses } from './guesses.ts';
import { addLink, deadLink, findLink, type NewLink, useUp } from './links.ts';
import { endResetLinks, hashPassword, personWithEmail, replacePassword } from './people.ts';
import type { Credentials, Visitor } from './sessions.ts';

/** A new link replaces any earlier one. The old password works until the link is used. */
export function resetLink({ db }: Platform, url: string, email: string): Promise<NewLink> {
  return db.transaction().execute(async (trx) => {
    if (!(await personWithEmail(trx, email)))
      throw invalid(['--email'], `Nobody has the address ${email}. Check it, or use "ensayo admin invite".`);
    await endResetLinks(trx, email);
    return addLink(trx, url, { kind: 'reset-password', email });
  });
}

export async function resetPassword(
  platform: Platform,
  visitor: Visitor,
  { token, password }: { token: string; password: string },
): Promise<Credentials> {
  const link = await findLink(platform, visitor, token, 'reset-password');
  const person = await personWithEmail(platform.db, link.email ?? '');
  if (!person) throw deadLink();
  const hash = await hashPassword(password);
  await platform.db.transaction().execute(async (trx) => {
    await useUp(trx, link);
    await replacePassword(trx, person, hash);
  });
  await forgetGuesses(platform, person.email);
  return { email: person.email, password };
}
