/**
 * The pace that all requests to one model share. It holds nothing back until the provider names a rate limit.
 * Then fewer requests go at once, which meets a limit on concurrency, and all of them wait, which meets one on rate.
 */

import { onAbort } from '../../context/abort.ts';
import { inRehearsal } from '../../context/rehearsal.ts';
import { announceSlowDown } from '../../context/slow-down.ts';
import { failure } from '../../definitions/failures.ts';
import type { ReasonOrText } from '../../definitions/reason.ts';
import { FIRST_WAIT_MS, LONGEST_WAIT_MS, RateLimitError } from '../../network/retry.ts';

const LONGEST_BACK_OFF_MS = 10_000;
/** Most limits are by the minute, so a rehearsal waits a little longer than that for the next reply. */
const PATIENCE_MS = 70_000;
/** Before any reply the limit may be one that never lifts, so the wait for the first is shorter. */
const FIRST_PATIENCE_MS = 15_000;
/** A request that is refused this often while others get through is itself the cause: too large, most likely. */
const MOST_REFUSALS = 30;
/** A refused request goes first in line, but not every time, or one that can never pass would block the rest. */
const TRIES_AT_THE_FRONT = 3;
/** After this many replies in a row, each further one adds a whole place. Earlier ones add less. */
const REPLIES_TO_FULL_GROWTH = 100;

interface Waiter {
  /** It is part of a rehearsal, so no person is waiting for its answer. */
  isPatient: boolean;
  admit(): void;
  reject(error: unknown): void;
}

export class Pace {
  readonly #maxRetries: number;
  #line: Waiter[] = [];
  #inFlight = 0;
  /** How many may be in flight. Its fraction is the progress towards one more. */
  #places = Number.POSITIVE_INFINITY;
  #resumesAt = 0;
  #timer: NodeJS.Timeout | undefined;
  #backOffMs = FIRST_WAIT_MS;
  #repliedAt = Number.NEGATIVE_INFINITY;
  #firstShutOutAt: number | undefined;
  #repliesInARow = 0;
  /** How often in a row the provider has let nothing at all through. Only these count as retries. */
  #shutOuts = 0;

  constructor(maxRetries: number) {
    this.#maxRetries = maxRetries;
  }

  /** Sends when it is this request's turn, and again after a rate limit. Any other error is the caller's. */
  async send<Result>(request: () => Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
    if (this.#line.length === 0 && this.#hasRoom()) this.#inFlight++;
    else await this.#turn('push', signal);

    for (let refusals = 1; ; refusals++) {
      const sentAt = performance.now();
      try {
        const result = await request();
        this.#speedUp();
        this.#leave();
        return result;
      } catch (error) {
        if (!(error instanceof RateLimitError) || (error.waitMs ?? 0) > LONGEST_WAIT_MS) {
          this.#leave();
          throw error;
        }
        if (refusals > MOST_REFUSALS) {
          this.#leave();
          throw failure('models.keepsRefusing', { count: refusals, what: error.reason });
        }
        const join = refusals % TRIES_AT_THE_FRONT === 0 ? 'push' : 'unshift';
        await this.#turn(join, signal, () => this.#slowDown(error, sentAt));
      }
    }
  }

  #hasRoom(): boolean {
    return this.#inFlight + 1 <= this.#places && performance.now() >= this.#resumesAt;
  }

  /** Resolves once the request has a place. `joined` is called when it stands in line, before the line moves. */
  async #turn(join: 'push' | 'unshift', signal: AbortSignal | undefined, joined?: () => void): Promise<void> {
    let stopListening: (() => void) | undefined;
    await new Promise<void>((admit, reject) => {
      const waiter = { isPatient: inRehearsal(), admit, reject };
      this.#line[join](waiter);
      joined?.();
      stopListening = onAbort(signal, () => {
        this.#dismiss((each) => each === waiter, signal?.reason);
        this.#admit();
      });
      this.#admit();
    }).finally(() => stopListening?.());
  }

  #leave(): void {
    this.#inFlight--;
    if (this.#line.length > 0) this.#admit();
  }

  #admit(): void {
    clearTimeout(this.#timer);
    // Read before the line moves: a wait that ended in between would leave it with no timer.
    const waitMs = this.#resumesAt - performance.now();
    if (waitMs > 0 && this.#line.length > 0) this.#timer = setTimeout(() => this.#admit(), waitMs);
    while (this.#line.length > 0 && this.#hasRoom()) {
      this.#inFlight++;
      this.#line.shift()?.admit();
    }
  }

  #dismiss(isDismissed: (waiter: Waiter) => boolean, error: unknown): void {
    for (const waiter of this.#line.filter(isDismissed)) waiter.reject(error);
    this.#line = this.#line.filter((waiter) => !isDismissed(waiter));
  }

  #speedUp(): void {
    this.#repliedAt = performance.now();
    this.#shutOuts = 0;
    this.#backOffMs = Math.max(FIRST_WAIT_MS, this.#backOffMs / 2);
    this.#places += Math.min(1, ++this.#repliesInARow / REPLIES_TO_FULL_GROWTH);
  }

  #slowDown({ reason: refusal, waitMs }: RateLimitError, sentAt: number): void {
    this.#inFlight--;
    // Those that are still in flight are what the provider takes at once.
    this.#places = Math.max(1, Math.min(this.#places, this.#inFlight));
    this.#repliesInARow = 0;
    this.#holdFor(waitMs ?? 0);
    const letsOthersThrough = this.#inFlight > 0 || this.#repliedAt > sentAt;
    if (!letsOthersThrough) this.#shutOut(refusal, waitMs !== undefined);
    if (this.#line.length > 0) announceSlowDown();
  }

  #shutOut(refusal: ReasonOrText, namesWait: boolean): void {
    const isOutOfRetries = ++this.#shutOuts > this.#maxRetries;
    const now = performance.now();
    this.#firstShutOutAt ??= now;
    if (isOutOfRetries) {
      const hasJustBegun = this.#maxRetries > 0 && now - this.#firstShutOutAt < FIRST_PATIENCE_MS;
      const mayLift = hasJustBegun || now - this.#repliedAt < PATIENCE_MS;
      const error = failure('models.rateLimited', { what: refusal });
      this.#dismiss(({ isPatient }) => !(isPatient && mayLift), error);
    }
    if (this.#line.length === 0) {
      this.#shutOuts = 0;
      this.#backOffMs = FIRST_WAIT_MS;
    } else if (!namesWait || isOutOfRetries) {
      this.#holdFor(this.#backOffMs);
      this.#backOffMs = Math.min(this.#backOffMs * 2, LONGEST_BACK_OFF_MS);
    }
  }

  #holdFor(waitMs: number): void {
    this.#resumesAt = Math.max(this.#resumesAt, performance.now() + waitMs);
  }
}
