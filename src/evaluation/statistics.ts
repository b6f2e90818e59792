/** Pass rates. They count scenarios, not attempts: the repeats of one are not independent, so they are averaged first. */
import { passRateRange } from '../definitions/pass-rate.ts';
import type { Attempt, Rated, Summary } from '../definitions/records.ts';

export const Z_95 = 1.959964;

/** The 95% Wilson interval of a rate that was seen on `size` scenarios. */
export function wilsonInterval(rate: number, size: number): [number, number] {
  if (size === 0) return [0, 1];
  const spread = Z_95 ** 2 / size;
  const centre = (rate + spread / 2) / (1 + spread);
  const margin = (Z_95 * Math.sqrt((rate * (1 - rate)) / size + spread / (4 * size))) / (1 + spread);
  return [rate === 0 ? 0 : centre - margin, rate === 1 ? 1 : centre + margin];
}

/** How one scenario has fared. */
export interface Score {
  passes: number;
  /** Attempts that passed or failed. */
  tries: number;
}

/** How many scenarios have one score. */
export type ScoreCount = Score & { scenarios: number };

export type Counts = Pick<Summary, 'total' | Attempt['status']>;

export const noCounts = (): Counts => ({ total: 0, passed: 0, failed: 0, errored: 0 });

export function countIn(counts: Counts, status: Attempt['status'], attempts = 1): void {
  if (attempts === 0) return;
  counts.total += attempts;
  counts[status] = (counts[status] ?? 0) + attempts;
}

export function summaryOf(counts: Counts, scores: readonly ScoreCount[]): Summary {
  /** Entry k − 1 is of the scenarios with k tries or more. A scenario's chance is C(passes, k) / C(tries, k). */
  const sums: { scenarios: number; chances: number }[] = [];
  for (const { passes, tries, scenarios } of scores) {
    let chance = 1;
    for (let drawn = 0; drawn < tries; drawn++) {
      chance *= Math.max(passes - drawn, 0) / (tries - drawn);
      const sum = sums[drawn] ?? { scenarios: 0, chances: 0 };
      sums[drawn] = { scenarios: sum.scenarios + scenarios, chances: sum.chances + scenarios * chance };
    }
  }
  const passK = sums.map(({ scenarios, chances }) => chances / scenarios);
  const passRate = passK[0] ?? 0;
  return withRange({
    ...counts,
    passRate,
    interval: wilsonInterval(passRate, sums[0]?.scenarios ?? 0),
    passK,
  });
}

export const withRange = <Figures extends Rated>(summary: Figures): Figures =>
  summary.errored > 0 ? { ...summary, passRateRange: passRateRange(summary) } : summary;
