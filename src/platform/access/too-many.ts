import { type ReasonOrText, reason, sentences } from '../../definitions/reason.ts';
import { Refusal } from '../refusal.ts';

/** `cause` is a sentence. */
export function tooMany(cause: ReasonOrText, waitMs: number): Refusal {
  const seconds = Math.max(1, Math.ceil(waitMs / 1000));
  const wait =
    seconds > 120
      ? reason('accounts.waitMinutes', { count: Math.ceil(seconds / 60) })
      : reason('accounts.waitSeconds', { count: seconds });
  const refusal = new Refusal(429, 'too_many', sentences(cause, wait));
  refusal.headers['retry-after'] = String(seconds);
  return refusal;
}
