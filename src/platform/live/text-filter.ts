/** Hides secrets in a text that arrives in pieces, wherever the pieces are split. */
import { type Secrets, spellingsOf } from '../../agent/secrets.ts';

/** The end of the text, perhaps in the middle of an escape. */
const BREAKS_OFF = String.raw`(?:[\\%][\\%u\da-fA-F]{0,20}|&[#\w]{0,9})?$`;
/** A pattern cannot be very long. After this much of a secret, any text that could still be its rest is held back. */
const SPELT_CHARS = 64;
const LONGEST_ESCAPE = 9;
const HALF_A_PAIR = /[\ud800-\udbff]$/;

const patterns = new WeakMap<Secrets, { count: number; pattern: RegExp }>();

function beginningOf(secret: string): string {
  const spelt = [...secret].slice(0, SPELT_CHARS).map((char) => `(?:${spellingsOf(char)}|${BREAKS_OFF})`);
  return spelt.join('') + (secret.length > SPELT_CHARS ? `[^]{0,${secret.length * LONGEST_ESCAPE}}` : '');
}

/** Matches the longest end of a text with which some secret begins. */
function beginningsOf(secrets: Secrets): RegExp {
  const { known } = secrets;
  const kept = patterns.get(secrets);
  if (kept?.count === known.length) return kept.pattern;
  const pattern = new RegExp(`(?:${known.map(beginningOf).join('|')})$`);
  patterns.set(secrets, { count: known.length, pattern });
  return pattern;
}

export class TextFilter {
  readonly #secrets: Secrets;
  #held = '';

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  /** Gives what may be sent now. Only a tail that may yet become a secret is held back. */
  write(piece: string): string {
    const text = this.#held + piece;
    const cut = text.replace(HALF_A_PAIR, '').search(beginningsOf(this.#secrets));
    const [head, tail] = [this.#secrets.hideIn(text.slice(0, cut)), text.slice(cut)];
    // The end of one secret may be the beginning of another.
    const splitsSecret = tail !== '' && head + this.#secrets.hideIn(tail) !== this.#secrets.hideIn(text);
    this.#held = splitsSecret ? text : tail;
    return splitsSecret ? '' : head;
  }

  /** Gives the rest, and is ready for another text. */
  end(): string {
    const rest = this.#secrets.hideIn(this.#held);
    this.#held = '';
    return rest;
  }
}
