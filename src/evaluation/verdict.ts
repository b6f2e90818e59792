/** Whether a candidate is good enough, from its attempts and the baseline's at the same scenarios. */
import type { Attempt, Trial } from '../definitions/records.ts';
import { type Pairs, pairedInterval, pairsOf } from './paired-interval.ts';
import { Z_95 } from './statistics.ts';

type StatusCounts = Record<Attempt['status'], number>;
export type CountsByScenario = Map<string, StatusCounts>;
type VerdictFigures = Pick<Trial, 'verdict' | 'difference' | 'differing' | 'moreScenarios'>;

const MOST_SCENARIOS = 1_000_000;

/** The fewest scenarios on which two agents that never disagree are called good enough. */
export const fewestScenarios = (margin: number): number =>
  Math.floor((Z_95 ** 2 * (1 - margin)) / margin) + 1;

/** NaN when every attempt errored. */
const rateSeen = ({ passed, failed }: StatusCounts): number => passed / (passed + failed);
const rateAtWorst = ({ passed, failed, errored }: StatusCounts): number =>
  passed / (passed + failed + errored);
const rateAtBest = ({ passed, failed, errored }: StatusCounts): number =>
  (passed + errored) / (passed + failed + errored);

function verdictOf([lower, upper]: [number, number], margin: number): Trial['verdict'] {
  if (lower > -margin) return 'good_enough';
  return upper < -margin ? 'worse' : 'inconclusive';
}

const uncheckedAsPassed = (counts: StatusCounts): StatusCounts => ({
  ...counts,
  passed: counts.passed + counts.unchecked,
});

/** The interval covers whichever way the errored attempts would have gone, and so does the verdict. */
export function compare(
  baseline: CountsByScenario,
  candidate: CountsByScenario,
  margin: number,
): VerdictFigures {
  const scenarios = [...baseline].flatMap(([scenario, before]) => {
    const after = candidate.get(scenario);
    // A scenario with no checks takes part only if the candidate failed it, by giving no answer or meeting a broken
    // simulated version.
    if (!after || (before.unchecked + after.unchecked > 0 && after.failed === 0)) return [];
    return { scenario, before: uncheckedAsPassed(before), after: uncheckedAsPassed(after) };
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
      ...(before.errored + after.errored > 0 && { errored: before.errored + after.errored }),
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

/** How many more scenarios would settle the verdict, if they went as these did. Undefined if no feasible number would. */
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
