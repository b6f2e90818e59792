import { randomBytes } from 'node:crypto';

let last = 0;

/** Sorts by the time of making, in any collation, and cannot be guessed. */
export function newId(): string {
  last = Math.max(last + 1, Date.now() * 1000);
  return last.toString(16).padStart(14, '0') + randomBytes(9).toString('hex');
}

/** Times are stored as this text, which sorts as they do. */
export const now = (): string => new Date().toISOString();

export const DAY_MS = 86_400_000;

/** The time that many milliseconds from now, as it is stored. */
export const fromNow = (ms: number): string => new Date(Date.now() + ms).toISOString();
