/** The running totals of a run. They are plain JSON, and those that several workers kept can be added up. */
import { isDecided } from '../definitions/pass-rate.ts';
import { ATTEMPT_STATUSES, type Attempt, type Summary, type Usage } from '../definitions/records.ts';
import { addUsage, noUsage } from '../definitions/usage.ts';
import { type Counts, countIn, noCounts, type Score, type ScoreCount, summaryOf } from './statistics.ts';

/** The part of an attempt that is counted. */
export type CountedAttempt = Pick<Attempt, 'scenario' | 'status' | 'usage' | 'durationMs' | 'scripted'> & {
  retry?: Pick<Attempt, 'status' | 'usage'>;
};

export interface Totals {
  counts: Counts;
  /** One worker's number may be negative, if it raised the score of a scenario that another had counted. */
  scores: ScoreCount[];
  usage: Usage;
  scripted?: boolean;
  /** The cost of the most expensive attempt. It is missing until an attempt has shown what they cost. */
  dearest?: number;
}

export const NO_SCORE: Score = { passes: 0, tries: 0 };

export const noTotals = (): Totals => ({ counts: noCounts(), scores: [], usage: noUsage() });

export const summaryIn = ({ counts, scores }: Totals): Summary => summaryOf(counts, scores);

export function countedPartOf(attempt: Attempt): CountedAttempt {
  const { scenario, status, usage, durationMs, scripted } = attempt;
  const retry = attempt.retry && { status: attempt.retry.status, usage: attempt.retry.usage };
  return { scenario, status, usage, durationMs, scripted, retry };
}

/** `before` is the score of the attempt's scenario so far. Returns its new score. A retry adds only its usage. */
export function addAttempt(totals: Totals, attempt: CountedAttempt, before: Score): Score {
  const { status, usage, retry, scripted } = attempt;
  countIn(totals.counts, status);
  addUsage(totals.usage, usage);
  if (retry) addUsage(totals.usage, retry.usage);
  if (scripted) totals.scripted = true;
  const cost = (usage.cost ?? 0) + (retry?.usage.cost ?? 0);
  if (cost > 0 || status !== 'errored') totals.dearest = Math.max(totals.dearest ?? 0, cost);
  if (!isDecided(attempt)) return before;
  const after = { passes: before.passes + Number(status === 'passed'), tries: before.tries + 1 };
  if (before.tries > 0) countScenarios(totals, before, -1);
  countScenarios(totals, after, 1);
  return after;
}

export function sumOfTotals(parts: readonly Totals[]): Totals {
  const sum = noTotals();
  for (const { counts, scores, usage, scripted, dearest } of parts) {
    for (const status of ATTEMPT_STATUSES) countIn(sum.counts, status, counts[status] ?? 0);
    for (const score of scores) countScenarios(sum, score, score.scenarios);
    addUsage(sum.usage, usage);
    if (scripted) sum.scripted = true;
    if (dearest !== undefined) sum.dearest = Math.max(sum.dearest ?? 0, dearest);
  }
  return sum;
}

function countScenarios({ scores }: Totals, { passes, tries }: Score, more: number): void {
  const same = scores.find((each) => each.passes === passes && each.tries === tries);
  if (!same) scores.push({ passes, tries, scenarios: more });
  else if (same.scenarios + more === 0) scores.splice(scores.indexOf(same), 1);
  else same.scenarios += more;
}
