/** What may be said of a pass rate. Whoever shows one asks here, so that errors always qualify it. */
import type { Attempt, Rated } from './records.ts';

/** An attempt that passed or failed. No other says anything about the agent. */
export const isDecided = ({ status }: Pick<Attempt, 'status'>): boolean =>
  status === 'passed' || status === 'failed';

export const wentWrong = ({ status }: Pick<Attempt, 'status'>): boolean =>
  status === 'failed' || status === 'errored';

export const hasPassRate = ({ passed, failed }: Rated): boolean => passed + failed > 0;

/** The pass rate had every errored attempt failed, and had every one passed. */
export function passRateRange({ passed, failed, errored, passRate }: Rated): [number, number] {
  if (errored === 0) return [passRate, passRate];
  const all = passed + failed + errored;
  if (errored === all) return [0, 1];
  // In a stopped run the scenarios have unequal numbers of attempts, so their mean can lie outside these shares.
  return [Math.min(passed / all, passRate), Math.max((passed + errored) / all, passRate)];
}

/** Keeps a rate that is nearly all, or nearly none, from being rounded to 100% or to 0%. */
export const offTheEnds = (rate: number): number =>
  rate > 0 && rate < 1 ? Math.min(Math.max(rate, 0.001), 0.999) : rate;
