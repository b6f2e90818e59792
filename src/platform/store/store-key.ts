/** Where a store's key comes from, and whether it is the right one. */
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EnsayoError } from '../../definitions/errors.ts';
import { HOW_TO_MAKE_A_KEY, isWeakKey, randomKey } from '../../definitions/random-key.ts';
import { readMeta, writeMeta } from './meta.ts';
import { Sealer } from './sealing.ts';
import type { StorePlace } from './store.ts';
import type { Trx } from './tables.ts';

/** Where the store keeps its salt, and a value that only the right key gives. */
export const KEY_PROOF = 'key';
/** Where a store whose key has been changed keeps, sealed, the key of its hashes. */
export const HASH_KEY = 'hash key';

export const secretFile = (folder: string): string => join(folder, 'secret');
/** Holds the new key while a change of key is under way. */
export const nextSecretFile = (folder: string): string => join(folder, 'secret.new');

const readSecret = (file: string): string | undefined =>
  (existsSync(file) && readFileSync(file, 'utf8').trim()) || undefined;

export function keepNewSecret(file: string): string {
  const secret = randomKey();
  writeFileSync(file, `${secret}\n`, { mode: 0o600, flush: true });
  return secret;
}

/** Undefined unless `secret` is the key that `keyProof` was made with. */
export function provenSealer(secret: string, keyProof: string, sealedHashKey?: string): Sealer | undefined {
  const [salt = '', proof] = keyProof.split('.');
  const sealer = new Sealer(secret, salt, sealedHashKey);
  return sealer.derive('proof') === proof ? sealer : undefined;
}

/** The key that was given, or else the one that an embedded store keeps. */
export function secretOf(place: StorePlace, given: string | undefined): string | undefined {
  if (given || place.kind === 'postgres') return given || undefined;
  return readSecret(secretFile(place.folder));
}

/** Call it with the store locked, so that two first starts do not each make a key. */
export async function sealerFor(trx: Trx, place: StorePlace, given: string | undefined): Promise<Sealer> {
  const current = await currentKey(trx, place, given);
  if (!current) return adoptKey(trx, secretOf(place, given) ?? firstSecret(place), 'ENSAYO_SECRET');
  if (!isWeakKey(current.secret)) return current.sealer;
  const command = 'run "ensayo admin change-key" with the same ENSAYO_SECRET and flags';
  throw new EnsayoError(
    'weak_secret',
    `This store's key, ENSAYO_SECRET, is too easy to guess. To move the store to a new one, set ENSAYO_NEW_SECRET and ${command}. ${HOW_TO_MAKE_A_KEY}`,
  );
}

/** The key of a store that has one, however weak. Call it with the store locked. */
export async function currentKey(
  trx: Trx,
  place: StorePlace,
  given: string | undefined,
): Promise<{ secret: string; sealer: Sealer } | undefined> {
  const keyProof = await readMeta(trx, KEY_PROOF);
  if (keyProof === undefined) return undefined;
  if (place.kind === 'sqlite') finishChange(place.folder, keyProof);
  const secret = secretOf(place, given);
  if (!secret) {
    const file = place.kind === 'sqlite' ? `, or restore ${secretFile(place.folder)}` : '';
    throw new EnsayoError('no_secret', `The store's key is missing. Set ENSAYO_SECRET${file}.`);
  }
  const sealer = provenSealer(secret, keyProof, await readMeta(trx, HASH_KEY));
  if (sealer) return { secret, sealer };
  throw new EnsayoError(
    'wrong_secret',
    'This store is encrypted with another key. Set ENSAYO_SECRET to that one, or unset it if the store keeps its own.',
  );
}

/** Records `secret` as the store's key. `variable` is where it came from. */
export async function adoptKey(trx: Trx, secret: string, variable: string): Promise<Sealer> {
  if (isWeakKey(secret))
    throw new EnsayoError('weak_secret', `${variable} is too easy to guess. ${HOW_TO_MAKE_A_KEY}`);
  const salt = randomBytes(16).toString('hex');
  const sealer = new Sealer(secret, salt);
  await writeMeta(trx, KEY_PROOF, `${salt}.${sealer.derive('proof')}`);
  return sealer;
}

/** A change of key may have been cut short after the store took the new one. */
function finishChange(folder: string, keyProof: string): void {
  const next = readSecret(nextSecretFile(folder));
  if (next && provenSealer(next, keyProof)) renameSync(nextSecretFile(folder), secretFile(folder));
}

function firstSecret(place: StorePlace): string {
  if (place.kind === 'sqlite') return keepNewSecret(secretFile(place.folder));
  throw new EnsayoError(
    'no_secret',
    `Set ENSAYO_SECRET, the key that encrypts stored secrets, alike for every server and worker. ${HOW_TO_MAKE_A_KEY}`,
  );
}
