import type { IncomingHttpHeaders } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { EnsayoError } from '../definitions/errors.ts';
import { failure } from '../definitions/failures.ts';
import type { ReasonOrText } from '../definitions/reason.ts';

export const FIRST_WAIT_MS = 300;
export const LONGEST_WAIT_MS = 60_000;

/** A failure that may pass. */
export class TransientError extends EnsayoError {
  /** How long the server asked us to wait. */
  readonly waitMs: number | undefined;

  constructor(message: ReasonOrText, waitMs?: number, code: 'refused' | 'unreachable' = 'refused') {
    super(code, message);
    this.waitMs = waitMs;
  }
}

/** The server takes no more requests for now, from any of our callers. */
export class RateLimitError extends TransientError {}

export const isTransientStatus = (status: number): boolean =>
  status === 408 || status === 409 || status === 429 || status >= 500;

/** The wait that a refusal asks for, in a header or (as Gemini does) in its body. */
export function requestedWaitMs(headers: IncomingHttpHeaders, body: string): number | undefined {
  const after = headers['retry-after'] ?? '';
  const waits = [
    Number.parseFloat(String(headers['retry-after-ms'])),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
    Number(/"retryDelay"\s*:\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  return waits.find((wait) => wait >= 0);
}

/** Tries again after a TransientError, waiting longer each time. Any other error is final. */
export async function withRetries<Result>(
  { maxRetries, signal }: { maxRetries: number; signal: AbortSignal | undefined },
  attempt: (retries: number) => Promise<Result>,
): Promise<Result> {
  for (let retries = 0; ; retries++) {
    try {
      return await attempt(retries);
    } catch (error) {
      if (!(error instanceof TransientError) || retries >= maxRetries || signal?.aborted) throw error;
      const { waitMs } = error;
      if (waitMs !== undefined && waitMs > LONGEST_WAIT_MS) {
        throw failure('network.longWait', { failure: error.reason, seconds: Math.round(waitMs / 1000) });
      }
      const backOffMs = Math.min(FIRST_WAIT_MS * 2 ** retries, LONGEST_WAIT_MS);
      const jitterMs = (Math.random() * Math.min(waitMs ?? backOffMs, backOffMs)) / 2;
      await sleep((waitMs ?? backOffMs / 2) + jitterMs, undefined, { signal });
    }
  }
}
