import { Refusal } from '../refusal.ts';

/** `cause` is a sentence. */
export function tooMany(cause: string, waitMs: number): Refusal {
  const seconds = Math.max(1, Math.ceil(waitMs / 1000));
  const wait = seconds > 120 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} s`;
  const refusal = new Refusal(429, 'too_many', `${cause} Try again in ${wait}.`);
  refusal.headers['retry-after'] = String(seconds);
  return refusal;
}
