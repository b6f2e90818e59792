/** What every report says of a run or an attempt, in plain words. Each format then escapes them in its own way. */
import { hasPassRate } from '../definitions/pass-rate.ts';
import {
  type Attempt,
  type Changes,
  REPLAYED_LABEL,
  type RunOverview,
  SCRIPTED_LABEL,
  type Trial,
} from '../definitions/records.ts';
import { count } from '../definitions/text.ts';
import { differenceLines } from './differences.ts';
import { attemptLines, duration, money, type Palette, percent, rateText } from './text-report.ts';

export type Tone = 'good' | 'bad' | 'unsure';

export const CHANGE_NAMES = {
  regressed: 'Regressed',
  recovered: 'Flaky: passed its retry',
  fixed: 'Fixed',
  added: 'New',
  removed: 'Removed',
  undecided: 'Failing, with no earlier outcome',
} as const;

export type ChangeKind = keyof typeof CHANGE_NAMES;
export const CHANGE_KINDS = Object.keys(CHANGE_NAMES) as ChangeKind[];

export const changeByScenario = (changes: Changes | undefined): Map<string, ChangeKind> =>
  new Map(CHANGE_KINDS.flatMap((kind) => (changes?.[kind] ?? []).map((name) => [name, kind] as const)));

export const isWhole = ({ finishedAt, cancelled }: RunOverview): boolean => !!finishedAt && !cancelled;

/** The answer to "did my change break it?". It holds no text of a user's. */
export function runVerdict(run: RunOverview): { sentence: string; tone: Tone } {
  const { total, passed, failed, errored, unchecked = 0 } = run.summary;
  const checked = total - unchecked;
  const regressed = run.changes?.regressed.length ?? 0;
  const recovered = run.changes?.recovered.length ?? 0;
  const undecided = run.changes?.undecided?.length ?? 0;
  const sentences = [
    !isWhole(run) && 'The run is not complete.',
    regressed > 0 && `${count(regressed, 'scenario')} regressed.`,
    undecided > 0 && `${count(undecided, 'scenario')} failed with no earlier outcome.`,
    run.changes &&
      regressed + undecided === 0 &&
      errored === 0 &&
      checked > 0 &&
      isWhole(run) &&
      'No scenario regressed.',
    (checked > 0 || total === 0) &&
      `${passed} of ${count(checked, 'attempt')} passed${errored > 0 ? `, and ${errored} errored` : ''}.`,
    unchecked > 0 && `${count(unchecked, 'attempt')} had no checks.`,
  ];
  const isUnsure = errored > 0 || checked === 0 || recovered > 0 || !isWhole(run);
  const tone = failed > recovered ? 'bad' : isUnsure ? 'unsure' : 'good';
  return { sentence: sentences.filter(Boolean).join(' '), tone };
}

export const TRIAL_TONES = { good_enough: 'good', worse: 'bad', inconclusive: 'unsure' } as const;

export function stopNotice(run: RunOverview): string | undefined {
  if (isWhole(run)) return undefined;
  const done = `${run.summary.total} of ${count(run.planned, 'attempt')}`;
  if (!run.cancelled) return `Unfinished: the run was killed or is still going, and holds ${done}.`;
  return `Stopped${run.overBudget ? ' by its budget' : ''} after ${done}.`;
}

/** What a reader has to know before trusting the figures. They hold no text of a user's. */
export const runNotices = (run: RunOverview): string[] =>
  [stopNotice(run), run.replayed && REPLAYED_LABEL, run.scripted && SCRIPTED_LABEL].filter(
    (notice) => typeof notice === 'string',
  );

/** For the formats that have no place of their own for figures and changes. */
export const figureNotices = ({ summary, changes }: RunOverview): string[] => [
  ...(summary.errored > 0 ? [`Pass rate ${rateText(summary)}.`] : []),
  ...differenceLines(changes?.differences),
];

export function trialNotices({ baseline, candidate }: Trial<RunOverview>): string[] {
  const [before, after] = [runNotices(baseline), runNotices(candidate)];
  return [...new Set([...before, ...after])].map((notice) => {
    if (!after.includes(notice)) return `Baseline only. ${notice}`;
    return before.includes(notice) ? notice : `Candidate only. ${notice}`;
  });
}

export const NO_FIGURE = '–';

/** For a figure in which errored attempts take no part. */
export const ofThoseThatRan = (figure: string, { summary }: RunOverview): string =>
  summary.errored > 0 ? `${figure} of those that ran` : figure;

/** Every run gives the same names, so that two can stand side by side. */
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

/** Why it did not pass. */
export function reasonsOf({ error, steps }: Attempt): string[] {
  const failed = steps.flatMap(({ checks }) => checks.filter(({ passed }) => !passed));
  const isAmongChecks = failed.some(({ reason }) => reason === error);
  return [...(error && !isAmongChecks ? [error] : []), ...failed.map(({ reason }) => reason)];
}

export const attemptName = ({ scenario, repeat }: Attempt, run: RunOverview): string =>
  run.repeat > 1 ? `${scenario} (repeat ${repeat})` : scenario;

export const NO_COLOURS: Palette = {
  bold: String,
  dim: String,
  red: String,
  green: String,
  yellow: String,
  cyan: String,
};

/** The attempt as the terminal shows it. */
export const attemptText = (attempt: Attempt, { replayed }: RunOverview): string =>
  attemptLines(attempt, { repeat: 1, replayed }, NO_COLOURS).join('\n');
