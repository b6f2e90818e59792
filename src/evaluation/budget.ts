/** Keeps a run to what it may cost. */
import { EnsayoError } from '../definitions/errors.ts';
import { reason } from '../definitions/reason.ts';
import type { Attempt } from '../definitions/records.ts';
import type { Prepared } from './prepare.ts';

export const costOf = ({ usage, retry }: Attempt): number => (usage.cost ?? 0) + (retry?.usage.cost ?? 0);

export function budgetFor(amount: number | undefined, ...runs: Prepared[]): Budget | undefined {
  if (amount === undefined) return undefined;
  for (const run of runs) requirePrices(run);
  return new Budget(amount);
}

/** A model with no price would spend without being counted. */
export function requirePrices({ models }: Prepared): void {
  const unpriced = models.find(({ price }) => !price);
  if (models.length > 0 && !unpriced) return;
  throw new EnsayoError(
    'no_price',
    unpriced ? reason('runs.modelHasNoPrice', { name: unpriced.name }) : reason('runs.agentReportsNoCost'),
  );
}

/**
 * An attempt's cost is known only at its end. So the first goes alone, and each later one starts only if the
 * budget would hold were it, and all those under way, to cost as much as the dearest so far.
 */
export class Budget {
  #left: number;
  #dearest: number | undefined;
  #running = 0;
  readonly #waiting: (() => void)[] = [];

  constructor(amount: number) {
    this.#left = amount;
  }

  /** For an attempt that was made before, or elsewhere. */
  count(cost: number): void {
    this.#left -= cost;
    if (cost > 0) this.#dearest = Math.max(this.#dearest ?? 0, cost);
  }

  /** For what attempts spent that never finished. It does not show what a whole one costs. */
  deduct(cost: number): void {
    this.#left -= cost;
  }

  /** Waits until another attempt may start. False when none ever may. */
  async admit(): Promise<boolean> {
    while (!this.#hasRoom()) {
      if (this.#running === 0) return false;
      await new Promise<void>((wake) => this.#waiting.push(wake));
    }
    this.#running++;
    return true;
  }

  /** Follows each admission. `attempt` is undefined if it was dropped. */
  settle(attempt: Attempt | undefined): void {
    this.#running--;
    if (attempt) this.count(costOf(attempt));
    if (attempt && attempt.status !== 'errored') this.#dearest ??= 0;
    for (const wake of this.#waiting.splice(0)) wake();
  }

  #hasRoom(): boolean {
    return this.#running < attemptsThatFit(this.#left, this.#dearest);
  }
}

/** How many attempts may be under way together. `dearest` is undefined until one has shown what they cost. */
export function attemptsThatFit(left: number, dearest: number | undefined): number {
  if (dearest === undefined) return left > 0 ? 1 : 0;
  if (dearest === 0) return left < 0 ? 0 : Number.POSITIVE_INFINITY;
  // Sums of prices are not exact in binary.
  return Math.floor(left / dearest + 1e-9);
}
