/** What is kept count of, so that a run's summary takes no reading of attempts. */

import { readJson } from '../../definitions/json.ts';
import type { Attempt, Summary, Usage } from '../../definitions/records.ts';
import { addUsage, noUsage } from '../../definitions/usage.ts';
import { costOf } from '../../evaluation/budget.ts';
import { type SharedScore, summaryOf } from '../../evaluation/statistics.ts';

export interface StoredTally {
  counts: Pick<Summary, 'total' | 'passed' | 'failed' | 'errored'>;
  /** In one track's tally a number may be negative, where it moved on a scenario that another had counted. */
  scores: SharedScore[];
  usage: Usage;
  scripted?: boolean;
  /** The cost of the dearest attempt, once one has shown what they cost. */
  dearest?: number;
}

export type Score = Omit<SharedScore, 'scenarios'>;

export const emptyTally = (): StoredTally => ({
  counts: { total: 0, passed: 0, failed: 0, errored: 0 },
  scores: [],
  usage: noUsage(),
});

export const summaryIn = ({ counts, scores }: StoredTally): Summary => summaryOf(counts, scores);

/** `before` is the score of the attempt's scenario without it. */
export function addAttempt(tally: StoredTally, attempt: Attempt, before: Score): void {
  const { status, usage, scripted } = attempt;
  const cost = costOf(attempt);
  tally.counts.total++;
  tally.counts[status]++;
  addUsage(tally.usage, usage);
  if (scripted) tally.scripted = true;
  if (cost > 0 || status !== 'errored') tally.dearest = Math.max(tally.dearest ?? 0, cost);
  if (status === 'errored') return;
  if (before.tries > 0) countScenarios(tally, before, -1);
  countScenarios(tally, { passes: before.passes + Number(status === 'passed'), tries: before.tries + 1 }, 1);
}

export function sumOf(tallies: readonly StoredTally[]): StoredTally {
  const sum = emptyTally();
  for (const { counts, scores, usage, scripted, dearest } of tallies) {
    for (const key of ['total', 'passed', 'failed', 'errored'] as const) sum.counts[key] += counts[key];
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
