/**
 * A comment for a pull request. Text from users, models and tools stands only inside code, the one place where
 * GitHub makes no markup, link, emoji or mention of it.
 */
import { differencesBetween } from '../definitions/conditions.ts';
import { CHANGE_KINDS, changeName, describeChanges } from '../definitions/findings/changes.ts';
import type { Tone } from '../definitions/findings/rates.ts';
import { runVerdict } from '../definitions/findings/run.ts';
import { VERDICT_TONES } from '../definitions/findings/trial.ts';
import { hasPassRate, wentWrong } from '../definitions/pass-rate.ts';
import { english } from '../definitions/reason.ts';
import type { Attempt, Changes, RunSource, Trial } from '../definitions/records.ts';
import { byteLength, clip, count, printable } from '../definitions/text.ts';
import {
  attemptName,
  attemptText,
  figuresOf,
  figuresSideBySide,
  ofThoseThatRan,
  runNotices,
  trialNotices,
} from './findings.ts';
import { escapeMarkup } from './markup.ts';
import { differenceLines, inline, PLAIN_NUMBERS, percent } from './text-report.ts';
import { differingHeading, leftOutOf, savingLine, verdictLine } from './trial-report.ts';

/** GitHub takes 65,536 characters. This leaves room for the last line, and for a workflow's own words. */
const MOST_BYTES = 60_000;
const LONGEST_ATTEMPT = 3000;
const MOST_NAMED = 10;
const MOST_WARNINGS = 5;

const MARKS: Record<Tone, string> = { good: '✅', bad: '❌', unsure: '⚠️' };

/** Longer than any run of backticks in the text, which therefore cannot close it. */
const fenceFor = (text: string, least: number): string =>
  '`'.repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));

function code(text: string, length = 80): string {
  const shown = inline(text, length).toWellFormed();
  const fence = fenceFor(shown, 1);
  const space = /^`|`$|^$/.test(shown) ? ' ' : '';
  return fence + space + shown + space + fence;
}

const paragraphs = (parts: string[]): string =>
  parts
    .filter(Boolean)
    .map((part) => `${part}\n\n`)
    .join('');

const table = (head: string[], ...rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

const andMore = (all: unknown[]): string[] =>
  all.length > MOST_NAMED ? [`and ${all.length - MOST_NAMED} more`] : [];

const named = (label: string, names: string[]): string =>
  names.length > 0
    ? `- **${label}:** ${[...names.slice(0, MOST_NAMED).map((name) => code(name)), ...andMore(names)].join(', ')}`
    : '';

const cautions = (notices: string[], warnings: string[]): string[] => [
  ...notices.map((notice) => `> ${notice}`),
  ...warnings.slice(0, MOST_WARNINGS).map((warning) => `> Warning: ${code(warning, 300)}`),
];

const origin = ({ evaluation, model, id }: RunSource): string =>
  `${code(evaluation)}${model === undefined ? '' : ` on ${code(model)}`}, run ${code(id)}`;

function changeList(changes: Changes, run: RunSource): string[] {
  const lists = CHANGE_KINDS.map((kind) => named(english(changeName(kind)), changes[kind] ?? []));
  return [
    english(describeChanges(changes, run, PLAIN_NUMBERS, code(changes.since))),
    lists.filter(Boolean).join('\n'),
  ];
}

function details(attempt: Attempt, run: RunSource): string {
  const text = printable(clip(attemptText(attempt, run), LONGEST_ATTEMPT)).toWellFormed();
  const fence = fenceFor(text, 3);
  const status = attempt.retry?.status === 'passed' ? 'flaky' : attempt.status;
  const summary = `${status}: <code>${escapeMarkup(inline(attemptName(attempt, run), 120))}</code>`;
  return `<details><summary>${summary}</summary>\n\n${fence}text\n${text}\n${fence}\n\n</details>\n\n`;
}

/** The opening, then as many failed and errored attempts as fit. Those of the scenarios in `first` come first. */
async function* withFailures(opening: string, run: RunSource, first: Set<string>): AsyncGenerator<string> {
  yield opening;
  let [room, leftOut] = [MOST_BYTES - byteLength(opening), 0];
  for (const isFirst of first.size > 0 ? [true, false] : [false]) {
    for await (const attempt of run.attempts()) {
      if (!wentWrong(attempt) || first.has(attempt.scenario) !== isFirst) continue;
      const piece = room > 0 ? details(attempt, run) : '';
      room -= byteLength(piece);
      if (room > 0) yield piece;
      else leftOut++;
    }
  }
  if (leftOut > 0) yield `Left out for length: ${count(leftOut, 'attempt')}. The HTML report has them all.\n`;
}

export function markdownReport(run: RunSource): AsyncGenerator<string> {
  const { sentence, tone } = runVerdict(run, PLAIN_NUMBERS);
  const figures = figuresOf(run);
  const { passK } = run.summary;
  if (passK.length > 1) figures[`pass^${passK.length}`] = ofThoseThatRan(percent(passK.at(-1) ?? 0), run);
  const opening = paragraphs([
    `### ${MARKS[tone]} ${english(sentence)}`,
    `Evaluation ${origin(run)}`,
    ...cautions(runNotices(run), run.warnings),
    ...(run.changes && hasPassRate(run.summary) ? changeList(run.changes, run) : []),
    ...differenceLines(run.changes?.differences, code),
    named('Flaky across repeats', run.figures.flaky),
    table(Object.keys(figures), Object.values(figures)),
  ]);
  const { regressed = [], undecided = [] } = run.changes ?? {};
  return withFailures(opening, run, new Set([...regressed, ...undecided]));
}

export function markdownTrialReport(trial: Trial<RunSource>): AsyncGenerator<string> {
  const { baseline, candidate, differing } = trial;
  const differences = differing
    .slice(0, MOST_NAMED)
    .map(
      (each) =>
        `${code(each.scenario)}: ${percent(each.baseline)} → ${percent(each.candidate)}${leftOutOf(each)}`,
    );
  const opening = paragraphs([
    `### ${MARKS[VERDICT_TONES[trial.verdict]]} ${verdictLine(trial)}`,
    `- Baseline: ${origin(baseline)}\n- Candidate: ${origin(candidate)}`,
    ...cautions(trialNotices(trial), trial.warnings),
    ...differenceLines(differencesBetween(baseline, candidate), code),
    ...savingLine(trial),
    table(...figuresSideBySide(baseline, candidate)),
    differingHeading(trial),
    [...differences, ...andMore(differing)].map((item) => `- ${item}`).join('\n'),
    candidate.summary.failed + candidate.summary.errored > 0 ? 'Where the candidate did not pass:' : '',
  ]);
  return withFailures(opening, candidate, new Set(differing.map(({ scenario }) => scenario)));
}
