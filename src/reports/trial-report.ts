/** A trial in words, the verdict first. */
import { differencesBetween } from '../definitions/conditions.ts';
import { hasPassRate } from '../definitions/pass-rate.ts';
import type { RunOverview, Trial } from '../definitions/records.ts';
import { count } from '../definitions/text.ts';
import { differenceLines } from './differences.ts';
import { countsText, inline, type Palette, percent, rateText } from './text-report.ts';

const MOST_SHOWN = 20;

/** Rounded away from zero, so that a loss is never made to look smaller. */
const points = (share: number): string => count(Math.ceil(Math.abs(share) * 1000 - 1e-6) / 10, 'point');

export function verdictLine(trial: Trial<RunOverview>): string {
  const { verdict, difference } = trial;
  const [lower] = difference.interval;
  const atWorst = lower < 0 ? `at most ${points(lower)} worse` : 'no worse';
  const accepted = `the ${points(difference.margin)} that you accept`;
  if (verdict === 'good_enough')
    return `Good enough: the candidate's pass rate is ${atWorst}, within ${accepted}.`;
  if (verdict === 'worse')
    return `Worse: the candidate's pass rate falls by more than ${accepted}. It is ${atWorst}.`;
  return `Inconclusive: the candidate's pass rate is ${atWorst}, but these scenarios cannot tell whether it is within ${accepted}. ${nextMove(trial)}`;
}

function nextMove({ moreScenarios, baseline, candidate }: Trial<RunOverview>): string {
  const errored = baseline.summary.errored + candidate.summary.errored;
  if (moreScenarios === 0) return 'Only the errored attempts leave it open.';
  if (errored > 0) return `Mend what made ${count(errored, 'attempt')} end in an error, and run it again.`;
  if (!hasPassRate(baseline.summary) || !hasPassRate(candidate.summary))
    return 'Give the scenarios checks, and run it again.';
  if (moreScenarios === undefined) return 'More scenarios like these are unlikely to settle it.';
  return `About ${moreScenarios} more scenarios would settle it.`;
}

function runLine(side: string, { summary }: RunOverview): string {
  const rate = hasPassRate(summary) ? `passes ${rateText(summary)}` : 'has no pass rate';
  return `${side} ${rate} (${countsText(summary)})`;
}

/** What the two rates of a scenario on which the agents differ leave out. */
export const leftOutOf = ({ errored }: Pick<Trial['differing'][number], 'errored'>): string =>
  errored ? ` (${errored} could not be run)` : '';

export function savingLine({ saving }: Trial<RunOverview>): string[] {
  const parts = Object.entries(saving).flatMap(([what, share]) =>
    share === undefined ? [] : `${what} ${percent(Math.abs(share))} ${share < 0 ? 'more' : 'less'}`,
  );
  return parts.length > 0 ? [`For each attempt of the candidate: ${parts.join(', ')}`] : [];
}

function errorLines({ firstError: error }: Trial<RunOverview>): string[] {
  return error
    ? [`Errored attempts count as if they could have gone either way. The first: ${inline(error)}`]
    : [];
}

export function trialLines(trial: Trial<RunOverview>, paint: Palette): string[] {
  const { differing } = trial;
  const colour = { good_enough: paint.green, worse: paint.red, inconclusive: paint.yellow }[trial.verdict];
  const rows = differing
    .slice(0, MOST_SHOWN)
    .map(
      ({ scenario, baseline, candidate, errored }) =>
        `  ${percent(baseline).padStart(6)} → ${percent(candidate).padEnd(6)} ${inline(scenario)}${leftOutOf({ errored })}`,
    );
  return [
    paint.bold(colour(verdictLine(trial))),
    '',
    runLine('Baseline ', trial.baseline),
    runLine('Candidate', trial.candidate),
    ...differenceLines(differencesBetween(trial.baseline, trial.candidate), inline),
    ...savingLine(trial),
    ...errorLines(trial).map(paint.yellow),
    `They differ on ${count(differing.length, 'scenario')}${differing.length > 0 ? ' (baseline → candidate):' : '.'}`,
    ...rows,
    ...(differing.length > MOST_SHOWN
      ? [`  …and ${differing.length - MOST_SHOWN} more; --json lists them all.`]
      : []),
  ];
}
