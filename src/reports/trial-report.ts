/** A trial in words, the verdict first. */
import { differencesBetween } from '../definitions/conditions.ts';
import { describeErrors } from '../definitions/findings/rates.ts';
import { describeSaving, explainVerdict, verdictName } from '../definitions/findings/trial.ts';
import { hasPassRate } from '../definitions/pass-rate.ts';
import { english, reason } from '../definitions/reason.ts';
import type { RunOverview, Trial } from '../definitions/records.ts';
import { count } from '../definitions/text.ts';
import {
  countsText,
  differenceLines,
  inline,
  type Palette,
  PLAIN_NUMBERS,
  percent,
  rateText,
} from './text-report.ts';

type Differing = Trial['differing'][number];

const MOST_SHOWN = 20;

export const verdictLine = (trial: Trial<RunOverview>): string =>
  `${english(verdictName(trial.verdict))}: ${english(explainVerdict(trial, PLAIN_NUMBERS))}`;

function runLine(side: string, { summary }: RunOverview): string {
  const rate = hasPassRate(summary) ? `passes ${rateText(summary)}` : 'has no pass rate';
  return `${side} ${rate} (${countsText(summary)})`;
}

/** A scenario's two rates leave out its errored attempts. This says how many those are. */
export const leftOutOf = ({ errored }: Differing): string =>
  errored ? ` (${english(describeErrors(errored))})` : '';

export const differingHeading = ({ differing }: Trial<RunOverview>): string =>
  `They differ on ${count(differing.length, 'scenario')}${differing.length > 0 ? ' (baseline → candidate):' : '.'}`;

export function savingLine({ saving }: Trial<RunOverview>): string[] {
  const parts = Object.entries(saving).flatMap(([what, share]) =>
    share === undefined ? [] : `${what} ${english(describeSaving(share, PLAIN_NUMBERS))}`,
  );
  return parts.length > 0 ? [`For each attempt of the candidate: ${parts.join(', ')}`] : [];
}

export function trialLines(trial: Trial<RunOverview>, paint: Palette): string[] {
  const { differing, firstError } = trial;
  const colour = { good_enough: paint.green, worse: paint.red, inconclusive: paint.yellow }[trial.verdict];
  const row = (each: Differing): string =>
    `  ${percent(each.baseline).padStart(6)} → ${percent(each.candidate).padEnd(6)} ${inline(each.scenario)}${leftOutOf(each)}`;
  const more = differing.length - MOST_SHOWN;
  return [
    paint.bold(colour(verdictLine(trial))),
    '',
    runLine('Baseline ', trial.baseline),
    runLine('Candidate', trial.candidate),
    ...differenceLines(differencesBetween(trial.baseline, trial.candidate), inline),
    ...savingLine(trial),
    ...(firstError
      ? [paint.yellow(english(reason('reports.firstError', { error: inline(firstError) })))]
      : []),
    differingHeading(trial),
    ...differing.slice(0, MOST_SHOWN).map(row),
    ...(more > 0 ? [`  …and ${more} more; --json lists them all.`] : []),
  ];
}
