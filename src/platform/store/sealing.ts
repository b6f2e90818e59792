/** Encrypts whatever may hold a secret before it is stored. */
import { createCipheriv, createDecipheriv, createHmac, randomBytes, scryptSync } from 'node:crypto';
import { readJson, writeJson } from '../../definitions/json.ts';

const CIPHER = 'aes-256-gcm';
const SEAL_FORMAT = '1';
/** How every sealed text begins. */
export const SEALED_START = `${SEAL_FORMAT}.`;

export class Sealer {
  readonly #key: Buffer;
  readonly #sealedHashKey: string | undefined;

  constructor(secret: string, salt: string, sealedHashKey?: string) {
    this.#key = scryptSync(secret, salt, 32);
    this.#sealedHashKey = sealedHashKey;
  }

  seal(value: unknown): string {
    return this.sealText(Buffer.from(writeJson(value)));
  }

  open<Value>(sealed: string): Value {
    return readJson(this.openText(sealed).toString()) as Value;
  }

  /** As `sealBytes`, for a column of text. */
  sealText(bytes: Buffer): string {
    const sealed = this.sealBytes(bytes);
    const [nonce, body, tag] = [sealed.subarray(0, 12), sealed.subarray(12, -16), sealed.subarray(-16)];
    const parts = [nonce, tag, body].map((part) => part.toString('base64'));
    return [SEAL_FORMAT, ...parts].join('.');
  }

  openText(sealed: string): Buffer {
    const [, nonce = '', tag = '', body = ''] = sealed.split('.');
    return this.openBytes(Buffer.concat([nonce, body, tag].map((part) => Buffer.from(part, 'base64'))));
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

  /** A keyed hash that is fit to store, since it stays the same when the store's key is changed. */
  hash(text: string): string {
    return createHmac('sha256', this.#hashKey).update(text).digest('hex');
  }

  /** What a sealer with the key of `next` has to be given in order to make the same hashes. */
  hashKeyFor(next: Sealer): string {
    return next.sealText(this.#hashKey);
  }

  get #hashKey(): Buffer {
    return this.#sealedHashKey === undefined ? this.#key : this.openText(this.#sealedHashKey);
  }
}
