/** Encrypts whatever may hold a secret before it is stored. */
import { createCipheriv, createDecipheriv, createHmac, randomBytes, scryptSync } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EnsayoError } from '../../definitions/errors.ts';
import { readJson, writeJson } from '../../definitions/json.ts';
import { readMeta, writeMeta } from './meta.ts';
import type { StorePlace } from './store.ts';
import type { Trx } from './tables.ts';

const CIPHER = 'aes-256-gcm';
const SEAL_FORMAT = '1';

export class Sealer {
  readonly #key: Buffer;

  constructor(secret: string, salt: string) {
    this.#key = scryptSync(secret, salt, 32);
  }

  seal(value: unknown): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.#key, nonce);
    const body = Buffer.concat([cipher.update(writeJson(value)), cipher.final()]);
    const parts = [nonce, cipher.getAuthTag(), body].map((part) => part.toString('base64'));
    return [SEAL_FORMAT, ...parts].join('.');
  }

  open<Value>(sealed: string): Value {
    const [, nonce = '', tag = '', body = ''] = sealed.split('.');
    const cipher = createDecipheriv(CIPHER, this.#key, Buffer.from(nonce, 'base64'), { authTagLength: 16 });
    cipher.setAuthTag(Buffer.from(tag, 'base64'));
    return readJson(Buffer.concat([cipher.update(body, 'base64'), cipher.final()]).toString());
  }

  sealBytes(bytes: Uint8Array): Buffer {
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.#key, nonce);
    return Buffer.concat([nonce, cipher.update(bytes), cipher.final(), cipher.getAuthTag()]);
  }

  openBytes(sealed: Buffer): Buffer {
    const cipher = createDecipheriv(CIPHER, this.#key, sealed.subarray(0, 12), { authTagLength: 16 });
    cipher.setAuthTag(sealed.subarray(-16));
    return Buffer.concat([cipher.update(sealed.subarray(12, -16)), cipher.final()]);
  }

  /** A key for another purpose, such as signing cookies, that is the same in every process. */
  derive(purpose: string): string {
    return createHmac('sha256', this.#key).update(purpose).digest('hex');
  }
}

export const secretFile = (folder: string): string => join(folder, 'secret');

/** Where the store keeps its salt, and a value that only the right key gives. */
export const KEY_PROOF = 'key';

/** Undefined unless `secret` is the key that `keyProof` was made with. */
export function provenSealer(secret: string, keyProof: string): Sealer | undefined {
  const [salt = '', proof] = keyProof.split('.');
  const sealer = new Sealer(secret, salt);
  return sealer.derive('proof') === proof ? sealer : undefined;
}

/** The key that was given, or else the one that an embedded store keeps. */
export function secretOf(place: StorePlace, given: string | undefined): string | undefined {
  if (given || place.kind === 'postgres') return given || undefined;
  const file = secretFile(place.folder);
  return (existsSync(file) && readFileSync(file, 'utf8').trim()) || undefined;
}

/** Call it with the store locked, so that two first starts do not each make a key. */
export async function sealerFor(trx: Trx, place: StorePlace, given: string | undefined): Promise<Sealer> {
  const keyProof = await readMeta(trx, KEY_PROOF);
  const secret = secretOf(place, given) ?? newSecret(place, keyProof === undefined);
  if (keyProof === undefined) {
    const salt = randomBytes(16).toString('hex');
    const sealer = new Sealer(secret, salt);
    await writeMeta(trx, KEY_PROOF, `${salt}.${sealer.derive('proof')}`);
    return sealer;
  }
  const sealer = provenSealer(secret, keyProof);
  if (sealer) return sealer;
  throw new EnsayoError(
    'wrong_secret',
    'This store was encrypted with another key. Set ENSAYO_SECRET to the one that it was made with.',
  );
}

function newSecret(place: StorePlace, isNewStore: boolean): string {
  if (place.kind === 'postgres') {
    throw new EnsayoError(
      'no_secret',
      'Set ENSAYO_SECRET, the key that encrypts stored secrets: a long random text, the same for every server and worker.',
    );
  }
  const file = secretFile(place.folder);
  if (!isNewStore)
    throw new EnsayoError('no_secret', `The store's key is missing. Set ENSAYO_SECRET, or restore ${file}.`);
  const secret = randomBytes(32).toString('base64url');
  writeFileSync(file, `${secret}\n`, { mode: 0o600, flush: true });
  return secret;
}
