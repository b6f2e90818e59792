import { setTimeout as sleep } from 'node:timers/promises';
import { EnsayoError } from '../../definitions/errors.ts';

/** Long enough for PostgreSQL to restart. */
const PATIENCE_MS = 60_000;
const RETRY_MS = 500;

/**
 * Tries `work` until the store answers, time is up or `signal` aborts. A refusal is an answer.
 * A commit whose reply was lost is tried again too, so `work` has to be harmless a second time.
 */
export async function patiently<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (error instanceof EnsayoError || Date.now() > deadline) throw error;
      await sleep(RETRY_MS, undefined, { signal, ref: false }).catch(() => Promise.reject(error));
    }
  }
}
