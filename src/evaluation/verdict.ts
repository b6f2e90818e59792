/** Whether a candidate is good enough, from its attempts and the baseline's at the same scenarios. */
import type { Attempt, Trial } from '../definitions/records.ts';
import { type Pairs, pairedInterval, pairsOf } from './paired-interval.ts';
import { Z_95 } from './statistics.ts';

type Counts = Record<Attempt['status'], number>;
/** By scenario. */
export type Outcomes = Map<string, Counts>;
type Comparison = Pick<Trial, 'verdict' | 'difference' | 'differing' | 'moreScenarios'>;

const MOST_SCENARIOS = 1_000_000;

/** The fewest scenarios on which two agents that never disagree are called good enough. */
export const fewestScenarios = (margin: number): number =>
  Math.floor((Z_95 ** 2 * (1 - margin)) / margin) + 1;

export function addOutcome(
  outcomes: Outcomes,
  { scenario, status }: Pick<Attempt, 'scenario' | 'status'>,
): void {
  const own = outcomes.get(scenario) ?? { passed: 0, failed: 0, errored: 0 };
  own[status]++;
  outcomes.set(scenario, own);
}

/** NaN when every attempt errored. */
const rateSeen = ({ passed, failed }: Counts): number => passed / (passed + failed);
const rateAtWorst = ({ passed, failed, errored }: Counts): number => passed / (passed + failed + errored);
const rateAtBest = ({ passed, failed, errored }: Counts): number =>
  (passed + errored) / (passed + failed + errored);

function verdictOf([lower, upper]: [number, number], margin: number): Trial['verdict'] {
  if (lower > -margin) return 'good_enough';
  return upper < -margin ? 'worse' : 'inconclusive';
}

/** The interval covers whichever way the errored attempts would have gone, and so does the verdict. */
export function compare(baseline: Outcomes, candidate: Outcomes, margin: number): Comparison {
  const scenarios = [...baseline].flatMap(([scenario, before]) => {
    const after = candidate.get(scenario);
    return after ? { scenario, before, after } : [];
  });
  const pessimistic = pairsOf(scenarios.map(({ before, after }) => rateAtWorst(after) - rateAtBest(before)));
  const optimistic = pairsOf(scenarios.map(({ before, after }) => rateAtBest(after) - rateAtWorst(before)));
  const interval: [number, number] = [pairedInterval(pessimistic)[0], pairedInterval(optimistic)[1]];
  const verdict = verdictOf(interval, margin);

  const rates = scenarios
    .map(({ scenario, before, after }) => ({
      scenario,
      baseline: rateSeen(before),
      candidate: rateSeen(after),
    }))
    .filter((each) => !Number.isNaN(each.candidate - each.baseline));
  const seen = pairsOf(rates.map((each) => each.candidate - each.baseline));
  return {
    verdict,
    difference: { estimate: seen.size > 0 ? (seen.wins - seen.losses) / seen.size : 0, interval, margin },
    moreScenarios: verdict === 'inconclusive' ? moreToSettle(seen, margin) : undefined,
    differing: rates
      .filter((each) => each.candidate !== each.baseline)
      .sort((a, b) => a.candidate - a.baseline - (b.candidate - b.baseline)),
  };
}

/** If further scenarios went as these did. Undefined when no feasible number would do. */
function moreToSettle({ wins, losses, size }: Pairs, margin: number): number | undefined {
  const isSettledAt = (total: number): boolean => {
    const scaled = { wins: (wins * total) / size, losses: (losses * total) / size, size: total };
    return verdictOf(pairedInterval(scaled), margin) !== 'inconclusive';
  };
  if (size === 0 || !isSettledAt(MOST_SCENARIOS)) return undefined;
  let [low, high] = [size, MOST_SCENARIOS];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (isSettledAt(middle)) high = middle;
    else low = middle + 1;
  }
  return low - size;
}
