/** Keeps a run to what it may cost. */
import type { Totals } from './totals.ts';

/** Sums of prices are not exact in binary. */
const ROUNDING = 1e-9;

/**
 * How many attempts may be under way together. An attempt's cost is known only at its end. So the first runs alone,
 * and after that there is room for as many as could each cost as much as the most expensive so far.
 */
export function attemptsThatFit(budget: number, { usage, dearest }: Totals): number {
  const left = budget - (usage.cost ?? 0);
  if (dearest === undefined) return left > 0 ? 1 : 0;
  if (dearest === 0) return left < 0 ? 0 : Number.POSITIVE_INFINITY;
  return Math.floor(left / dearest + ROUNDING);
}

/** Makes the attempts of one process wait until the budget has room for them. */
export class Budget {
  readonly #amount: number;
  readonly #spent: () => Totals;
  readonly #waiting: (() => void)[] = [];
  #running = 0;

  constructor(amount: number, spent: () => Totals) {
    this.#amount = amount;
    this.#spent = spent;
  }

  /** Waits until another attempt may start. Returns false if none ever may. */
  async acquire(): Promise<boolean> {
    while (this.#running >= attemptsThatFit(this.#amount, this.#spent())) {
      if (this.#running === 0) return false;
      await new Promise<void>((wake) => this.#waiting.push(wake));
    }
    this.#running++;
    return true;
  }

  /** Call it once the attempt has been counted or dropped. */
  release(): void {
    this.#running--;
    for (const wake of this.#waiting.splice(0)) wake();
  }
}
