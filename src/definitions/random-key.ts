/** Keys that guard something by being hard to guess. */

const FEWEST_CHARS = 20;
const FEWEST_DIFFERENT_CHARS = 8;

export const HOW_TO_MAKE_A_KEY = `Give at least ${FEWEST_CHARS} random characters, such as those that "openssl rand -hex 32" prints.`;

export const randomKey = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  );

/** A text that only repeats a shorter one is as easy to guess as that one. */
export function isWeakKey(key: string): boolean {
  const text = key.trim();
  const period = (text + text).indexOf(text, 1);
  return period < FEWEST_CHARS || new Set(text).size < FEWEST_DIFFERENT_CHARS;
}
