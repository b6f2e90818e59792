/** Keys that guard something by being hard to guess. */

const FEWEST_CHARS = 20;
const FEWEST_DIFFERENT_CHARS = 8;
/** The alphabet, the digits and a keyboard's rows. */
const SEQUENCES = ['abcdefghijklmnopqrstuvwxyz', '01234567890', 'qwertyuiopasdfghjklzxcvbnm'];
/** In a random key, about one character in ten continues a sequence by chance. */
const MOST_IN_SEQUENCE = 2 / 3;

export const HOW_TO_MAKE_A_KEY = `Give at least ${FEWEST_CHARS} random characters, such as those that "openssl rand -hex 32" prints.`;

export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** A key is weak if it is short, repeats a shorter text, has few different characters, or mostly follows a sequence. */
export function isWeakKey(key: string): boolean {
  const text = key.trim();
  const period = (text + text).indexOf(text, 1);
  return (
    period < FEWEST_CHARS ||
    new Set(text).size < FEWEST_DIFFERENT_CHARS ||
    shareInSequence(text) > MOST_IN_SEQUENCE
  );
}

/** The share of characters that follow the one before them in a sequence, forwards or backwards. */
function shareInSequence(text: string): number {
  const [first, ...rest] = text.toLowerCase();
  const inSequence = rest.filter((char, index) => {
    const before = rest[index - 1] ?? first;
    return SEQUENCES.some((sequence) => sequence.includes(before + char) || sequence.includes(char + before));
  });
  return inSequence.length / rest.length;
}
