/**
 * Limits on wrong passwords and links, counted in the store so that all servers share them. A guess is counted
 * before it is checked, or many sent at once would all be checked, and is taken back if it was right.
 */
import { type Reason, reason } from '../../definitions/reason.ts';
import type { Platform } from '../platform.ts';
import { tooMany } from '../refusal.ts';
import { fromNow, now } from '../store/ids.ts';
import type { Db } from '../store/tables.ts';

const WINDOW_MS = 15 * 60_000;
const MOST_FROM_ADDRESS = 100;
/** Far below the limit for the account as a whole, so that one client cannot lock a person out. */
const MOST_AT_ACCOUNT_FROM_ADDRESS = 10;
const MOST_AT_ACCOUNT = 50;

interface Counter {
  key: string;
  most: number;
  cause: Reason;
}

/** Only a hash of the email is stored, since someone may have typed their password in its place. */
const accountKey = ({ sealer }: Platform, email: string): string => sealer.derive(`guesses at ${email}`);

const fromAddress = (address: string): Counter => ({
  key: `from ${address}`,
  most: MOST_FROM_ADDRESS,
  cause: reason('accounts.guessesFromAddress'),
});

/** Gives undefined for a wrong guess. */
type Check<Found> = () => Promise<Found | undefined>;

export const guessLink = <Found>(db: Db, address: string, check: Check<Found>): Promise<Found | undefined> =>
  guess(db, [fromAddress(address)], check);

export function guessPassword<Found>(
  platform: Platform,
  { address, email }: { address: string; email: string },
  check: Check<Found>,
): Promise<Found | undefined> {
  const key = accountKey(platform, email);
  const cause = reason('accounts.guessesAtAccount');
  const counters = [
    fromAddress(address),
    { key: `${key} from ${address}`, most: MOST_AT_ACCOUNT_FROM_ADDRESS, cause },
    { key, most: MOST_AT_ACCOUNT, cause },
  ];
  return guess(platform.db, counters, check);
}

export async function forgetGuesses(platform: Platform, email: string): Promise<void> {
  await platform.db
    .deleteFrom('guesses')
    .where('key', 'like', `${accountKey(platform, email)}%`)
    .execute();
}

async function guess<Found>(db: Db, counters: Counter[], check: Check<Found>): Promise<Found | undefined> {
  // A refusal undoes the counting, so it writes nothing and uses up none of the other limits.
  await db.transaction().execute(async (trx) => {
    for (const counter of counters) await count(trx, counter);
  });
  const found = await check();
  if (found === undefined) return undefined;
  // One at a time, so as to hold no lock while waiting for another.
  for (const { key } of counters) {
    await db
      .updateTable('guesses')
      .set((row) => ({ count: row('count', '-', 1) }))
      .where('key', '=', key)
      .where('count', '>', 0)
      .execute();
  }
  return found;
}

async function count(db: Db, { key, most, cause }: Counter): Promise<void> {
  await db.deleteFrom('guesses').where('key', '=', key).where('expires_at', '<=', now()).execute();
  const counted = await db
    .insertInto('guesses')
    .values({ key, count: 1, expires_at: fromNow(WINDOW_MS) })
    .onConflict((clash) =>
      clash.column('key').doUpdateSet((row) => ({ count: row('guesses.count', '+', 1) })),
    )
    .returning(['count', 'expires_at'])
    .executeTakeFirstOrThrow();
  if (counted.count > most) throw tooMany(cause, Date.parse(counted.expires_at) - Date.now());
}
