import { setTimeout as sleep } from 'node:timers/promises';
import { EnsayoError } from '../../definitions/errors.ts';

/** Long enough for PostgreSQL to restart. */
const GIVE_UP_MS = 60_000;
const RETRY_MS = 500;

/**
 * Tries `work` until it succeeds, throws an `EnsayoError`, a minute has passed, or `signal` aborts.
 * A commit whose reply was lost is tried again too, so `work` must be safe to repeat.
 */
export async function retryWhileStoreIsDown<Result>(
  work: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const deadline = Date.now() + GIVE_UP_MS;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (error instanceof EnsayoError || Date.now() > deadline) throw error;
      await sleep(RETRY_MS, undefined, { signal, ref: false }).catch(() => Promise.reject(error));
    }
  }
}
