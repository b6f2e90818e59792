/** A person has one account, with which they may be a member of many organisations. */
import * as z from 'zod';
import { conflict } from '../refusal.ts';
import { newId, now } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';

export const PASSWORD_CHARS = { least: 10, most: 128 };
const EMAIL_CHARS = 254;

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(EMAIL_CHARS, { abort: true, error: `Use at most ${EMAIL_CHARS} characters.` })
  .check(z.email('Give an email address, such as ana@example.com.'));

export const password = z
  .string()
  .max(PASSWORD_CHARS.most, `A password has at most ${PASSWORD_CHARS.most} characters. Give a shorter one.`);

export const newPassword = password.min(
  PASSWORD_CHARS.least,
  `Use at least ${PASSWORD_CHARS.least} characters.`,
);

export interface Person {
  id: string;
  name: string;
  email: string;
}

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
  if (!added) throw conflict('This address has just been given an account. Try again, with its password.');
  const owner = { userId: person.id, accountId: person.id };
  await trx
    .insertInto('credentials')
    .values({ id: newId(), ...owner, providerId: 'credential', password: hash, ...stamps })
    .execute();
  return person;
}

/** Also ends all that the old password, or a link to reset it, could still open. */
export async function replacePassword(trx: Trx, person: Person, hash: string): Promise<void> {
  await trx
    .updateTable('credentials')
    .set({ password: hash, updatedAt: now() })
    .where('userId', '=', person.id)
    .execute();
  await trx.deleteFrom('sessions').where('userId', '=', person.id).execute();
  await trx
    .deleteFrom('links')
    .where('kind', '=', 'reset-password')
    .where('email', '=', person.email)
    .execute();
}
