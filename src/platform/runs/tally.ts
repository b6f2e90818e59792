/** What is kept count of, so that a run's summary takes no reading of attempts. */

import { readJson } from '../../definitions/json.ts';
import { isDecided } from '../../definitions/pass-rate.ts';
import { ATTEMPT_STATUSES, type Attempt, type Summary, type Usage } from '../../definitions/records.ts';
import { addUsage, noUsage } from '../../definitions/usage.ts';
import { costOf } from '../../evaluation/budget.ts';
import { type Counts, countIn, noCounts, type SharedScore, summaryOf } from '../../evaluation/statistics.ts';

export interface StoredTally {
  counts: Counts;
  /** In one track's tally a number may be negative, where it moved on a scenario that another had counted. */
  scores: SharedScore[];
  usage: Usage;
  scripted?: boolean;
  /** The cost of the dearest attempt, once one has shown what they cost. */
  dearest?: number;
}

export type Score = Omit<SharedScore, 'scenarios'>;

export const emptyTally = (): StoredTally => ({
  counts: noCounts(),
  scores: [],
  usage: noUsage(),
});

export const summaryIn = ({ counts, scores }: StoredTally): Summary => summaryOf(counts, scores);

/** `before` is the score of the attempt's scenario without it. */
export function addAttempt(tally: StoredTally, attempt: Attempt, before: Score): void {
  const { status, usage, scripted } = attempt;
  const cost = costOf(attempt);
  countIn(tally.counts, status);
  addUsage(tally.usage, usage);
  if (scripted) tally.scripted = true;
  if (cost > 0 || status !== 'errored') tally.dearest = Math.max(tally.dearest ?? 0, cost);
  if (!isDecided(attempt)) return;
  if (before.tries > 0) countScenarios(tally, before, -1);
  countScenarios(tally, { passes: before.passes + Number(status === 'passed'), tries: before.tries + 1 }, 1);
}

export function sumOf(tallies: readonly StoredTally[]): StoredTally {
  const sum = emptyTally();
  for (const { counts, scores, usage, scripted, dearest } of tallies) {
    for (const status of ATTEMPT_STATUSES) countIn(sum.counts, status, counts[status] ?? 0);
    for (const score of scores) countScenarios(sum, score, score.scenarios);
    addUsage(sum.usage, usage);
    if (scripted) sum.scripted = true;
    if (dearest !== undefined) sum.dearest = Math.max(sum.dearest ?? 0, dearest);
  }
  return sum;
}

export const sumOfRows = (rows: readonly { tally: string }[]): StoredTally =>
  sumOf(rows.map(({ tally }) => readJson(tally)));

function countScenarios(tally: StoredTally, score: Score, more: number): void {
  const shared = tally.scores.find(({ passes, tries }) => passes === score.passes && tries === score.tries);
  if (shared) shared.scenarios += more;
  else tally.scores.push({ ...score, scenarios: more });
  tally.scores = tally.scores.filter(({ scenarios }) => scenarios !== 0);
}
