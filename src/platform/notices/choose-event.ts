/** Decides whether a run deserves a notice. A problem that has been reported is not reported again while it lasts. */
import { writeJson } from '../../definitions/json.ts';
import { hasPassRate, passRateRange } from '../../definitions/pass-rate.ts';
import type { ReasonOrText } from '../../definitions/reason.ts';
import type { Changes, Rated, Summary } from '../../definitions/records.ts';

/** A rate such as 7/10 is not exact in binary. */
const ROUNDING = 1e-9;

export type NoticeEvent = 'run_failed' | 'pass_rate_dropped' | 'attempts_errored' | 'scenarios_failed';

export interface EndedRun {
  id: string;
  evaluation: string;
  /** Why it ended before all its attempts were made, if it did. */
  error: ReasonOrText | undefined;
  /** Nobody is watching a scheduled run, so more is reported about it. */
  isScheduled: boolean;
  repeat: number;
  summary: Summary;
  /** Since the evaluation's last whole run, if it had one. */
  changes: Changes | undefined;
  /** How many scenarios of that earlier run failed, and then passed their retry. */
  recoveredBefore: number;
  scripted: boolean | undefined;
}

export interface RunProblems {
  /** The scenarios with an attempt that failed, and those with one that errored. */
  failed: string[];
  errored: string[];
  /** The run's error, or else that of its first errored attempt. */
  error: ReasonOrText | undefined;
}

/** The problems that have been reported and are still there. */
export interface Reported extends RunProblems {
  /** The run from which the pass rate fell. Runs that overlap are all compared with the same one. */
  fellSince?: string;
}

export const NOTHING_REPORTED: Reported = { failed: [], errored: [], error: undefined };

/** A fall in pass rate of `drop` or less is ignored. Also gives what counts as reported after this run. */
export function chooseEvent(
  run: EndedRun,
  problems: RunProblems,
  before: Reported,
  drop: number,
): { event: NoticeEvent | undefined; reported: Reported } {
  const { error, changes } = run;
  // A scenario that could not be run has not been seen to pass.
  const stillFailing = error
    ? before.failed
    : among(before.failed, [...problems.failed, ...problems.errored]);
  const tolerated = drop > 0 ? (changes?.regressed ?? []) : [];
  const known = {
    failed: [...new Set([...stillFailing, ...tolerated])],
    errored: among(before.errored, problems.errored),
    error: problems.error && before.error,
    fellSince: before.fellSince,
  };
  const isSameFall = before.fellSince === changes?.since && !hasNew(problems.failed, before.failed);
  const event = eventOf(run, problems, known, !isSameFall && fallIn(run) > drop + ROUNDING);
  if (!event) return { event, reported: known };
  const failed = [...new Set([...known.failed, ...problems.failed])];
  const fellSince = event === 'pass_rate_dropped' ? changes?.since : before.fellSince;
  return { event, reported: { ...problems, failed, fellSince } };
}

function eventOf(
  run: EndedRun,
  problems: RunProblems,
  known: Reported,
  hasFallen: boolean,
): NoticeEvent | undefined {
  const { error, summary, isScheduled } = run;
  const hasNewErrors =
    hasNew(problems.errored, known.errored) || signatureOf(problems.error) !== signatureOf(known.error);
  if (error || summary.errored === summary.total) return hasNewErrors ? 'run_failed' : undefined;
  if (hasFallen) return 'pass_rate_dropped';
  if (!isScheduled) return undefined;
  if (hasNewErrors) return 'attempts_errored';
  return hasNew(problems.failed, known.failed) ? 'scenarios_failed' : undefined;
}

const attemptsIn = ({ passed, failed, errored }: Rated): number => passed + failed + errored;

/** With errored attempts each rate is a range. Then only a certain fall counts, or that among decided scenarios. */
function fallIn({ summary, changes, repeat, recoveredBefore }: EndedRun): number {
  if (!changes?.summaryBefore || !hasPassRate(summary)) return 0;
  const { summaryBefore, regressed, recovered, fixed } = changes;
  // A failure that passed its retry lowers a run's pass rate, but is not counted here.
  const before = passRateRange(summaryBefore)[0] + recoveredBefore / attemptsIn(summaryBefore);
  const certain = before - (passRateRange(summary)[1] + recovered.length / attemptsIn(summary));
  if (summaryBefore.errored + summary.errored === 0) return certain;
  const scenarios = attemptsIn(summary) / repeat;
  return Math.max(certain, (regressed.length - fixed.length) / scenarios);
}

/** An error's codes and values, without the ids, ports and times that differ between runs. An HTTP status stays. */
const signatureOf = (error: ReasonOrText = ''): string =>
  writeJson(error).replace(/[\w-]+/g, (word) => (/\d/.test(word) && !/^[45]\d\d$/.test(word) ? '' : word));

function among(names: string[], all: string[]): string[] {
  const present = new Set(all);
  return names.filter((name) => present.has(name));
}

const hasNew = (names: string[], known: string[]): boolean => among(names, known).length < names.length;
