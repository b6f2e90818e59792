/** A person has one account, with which they may be a member of many organisations. */

import * as z from 'zod';
import type { SessionView } from '../../definitions/api/accounts.ts';
import { failsWith } from '../../definitions/parse.ts';
import { reason } from '../../definitions/reason.ts';
import { conflict } from '../refusal.ts';
import { newId, now } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';

export const PASSWORD_CHARS = { least: 10, most: 128 };
const EMAIL_CHARS = 254;

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(EMAIL_CHARS, { abort: true, ...failsWith(reason('accounts.emailTooLong', { count: EMAIL_CHARS })) })
  .check(z.email(failsWith(reason('accounts.notAnEmail'))));

export const password = z
  .string()
  .max(PASSWORD_CHARS.most, failsWith(reason('accounts.passwordTooLong', { count: PASSWORD_CHARS.most })));

export const newPassword = password.min(
  PASSWORD_CHARS.least,
  failsWith(reason('accounts.passwordTooShort', { count: PASSWORD_CHARS.least })),
);

export type Person = SessionView['person'];

/** Slow on purpose, so call it before a transaction begins. */
export const hashPassword = async (text: string): Promise<string> =>
  (await import('better-auth/crypto')).hashPassword(text);

export const personWithEmail = (db: Db, address: string): Promise<Person | undefined> =>
  db.selectFrom('people').select(['id', 'name', 'email']).where('email', '=', address).executeTakeFirst();

export const hasPeople = async (db: Db): Promise<boolean> =>
  (await db.selectFrom('people').select('id').limit(1).executeTakeFirst()) !== undefined;

export async function addPerson(trx: Trx, given: Omit<Person, 'id'>, hash: string): Promise<Person> {
  const person = { id: newId(), name: given.name, email: given.email };
  const stamps = { createdAt: now(), updatedAt: now() };
  const added = await trx
    .insertInto('people')
    .values({ ...person, ...stamps, emailVerified: 0 })
    .onConflict((clash) => clash.column('email').doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!added) throw conflict(reason('accounts.accountJustMade'));
  const owner = { userId: person.id, accountId: person.id };
  await trx
    .insertInto('credentials')
    .values({ id: newId(), ...owner, providerId: 'credential', password: hash, ...stamps })
    .execute();
  return person;
}

/** Also ends the person's sessions, and deletes their links for resetting the password. */
export async function replacePassword(trx: Trx, person: Person, hash: string): Promise<void> {
  await trx
    .updateTable('credentials')
    .set({ password: hash, updatedAt: now() })
    .where('userId', '=', person.id)
    .execute();
  await trx.deleteFrom('sessions').where('userId', '=', person.id).execute();
  await endResetLinks(trx, person.email);
}

export async function endResetLinks(trx: Trx, address: string): Promise<void> {
  await trx.deleteFrom('links').where('kind', '=', 'reset-password').where('email', '=', address).execute();
}
