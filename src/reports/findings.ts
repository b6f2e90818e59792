/** What several reports say of a run or an attempt, in English. Each format then escapes it in its own way. */
import colours from 'picocolors';
import { caveatsOfRun, describeStop } from '../definitions/findings/run.ts';
import { caveatsOfTrial } from '../definitions/findings/trial.ts';
import { hasPassRate } from '../definitions/pass-rate.ts';
import { english } from '../definitions/reason.ts';
import type { Attempt, RunOverview, Trial } from '../definitions/records.ts';
import { attemptLines, differenceLines, duration, money, percent, rateText } from './text-report.ts';

export function stopNotice(run: RunOverview): string | undefined {
  const stop = describeStop(run);
  return stop && english(stop);
}

export const runNotices = (run: RunOverview): string[] => caveatsOfRun(run).map(english);

export const trialNotices = (trial: Trial<RunOverview>): string[] => caveatsOfTrial(trial).map(english);

/** For the formats that have no place of their own for figures and changes. */
export const figureNotices = ({ summary, changes }: RunOverview): string[] => [
  ...(summary.errored > 0 ? [`Pass rate ${rateText(summary)}.`] : []),
  ...differenceLines(changes?.differences),
];

export const NO_FIGURE = '–';

/** For a figure in which errored attempts take no part. */
export const ofThoseThatRan = (figure: string, { summary }: RunOverview): string =>
  summary.errored > 0 ? `${figure} of those that ran` : figure;

/** The same figures for every run, so that two runs can stand side by side in a table. */
export function figuresOf(run: RunOverview): Record<string, string> {
  const { summary, figures } = run;
  const { inputTokens, outputTokens, estimated, cost } = figures.usage;
  const tokens = inputTokens + outputTokens;
  const ifRated = (figure: string): string => (hasPassRate(summary) ? figure : NO_FIGURE);
  return {
    'Pass rate': ifRated(rateText(summary)),
    '95% interval': ifRated(ofThoseThatRan(summary.interval.map(percent).join(' to '), run)),
    'Passed / failed / errored': `${summary.passed} / ${summary.failed} / ${summary.errored}`,
    'Median time': summary.total > summary.errored ? duration(figures.latencyMs.median) : NO_FIGURE,
    Tokens: tokens > 0 ? `${estimated ? 'about ' : ''}${tokens.toLocaleString('en')}` : NO_FIGURE,
    Cost: cost === undefined ? NO_FIGURE : money(cost),
  };
}

/** A table's heading and rows, with the figures of two runs. */
export function figuresSideBySide(baseline: RunOverview, candidate: RunOverview): [string[], ...string[][]] {
  const after = figuresOf(candidate);
  const rows = Object.entries(figuresOf(baseline)).map(([name, before]) => [
    name,
    before,
    String(after[name]),
  ]);
  return [['', 'Baseline', 'Candidate'], ...rows];
}

/** Why an attempt did not pass: its error, and the reason of each check that failed. */
export function reasonsOf({ error, steps }: Attempt): string[] {
  const failed = steps.flatMap(({ checks }) => checks.filter(({ passed }) => !passed));
  const isAmongChecks = failed.some(({ reason }) => reason === error);
  return [...(error && !isAmongChecks ? [error] : []), ...failed.map(({ reason }) => reason)];
}

export const attemptName = ({ scenario, repeat }: Attempt, run: RunOverview): string =>
  run.repeat > 1 ? `${scenario} (repeat ${repeat})` : scenario;

export const NO_COLOURS = colours.createColors(false);

/** The attempt as the terminal shows it. */
export const attemptText = (attempt: Attempt, { replayed }: RunOverview): string =>
  attemptLines(attempt, { repeat: 1, replayed }, NO_COLOURS).join('\n');
