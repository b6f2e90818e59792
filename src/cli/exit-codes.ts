import type { Trial } from '../definitions/records.ts';

export const EXIT = {
  ok: 0,
  /** No answer, a failed call or a failed scenario. */
  failed: 1,
  /** Bad usage, a bad project, or a strict refusal. */
  usage: 2,
  /** The model could not be reached, or a scenario errored. */
  errored: 3,
  interrupted: 130,
} as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

export function exitCodeOfTrial({ firstError, verdict }: Trial<unknown>): ExitCode {
  if (firstError !== undefined) return EXIT.errored;
  return verdict === 'good_enough' ? EXIT.ok : EXIT.failed;
}
