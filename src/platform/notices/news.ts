/** Whether a run has anything to tell that has not been told. */
import { hasPassRate, passRateRange } from '../../definitions/pass-rate.ts';
import type { Changes, Rated, Summary } from '../../definitions/records.ts';
import type { Trouble } from './trouble.ts';

/** A rate such as 7/10 is not exact in binary. */
const ROUNDING = 1e-9;

export type NoticeEvent = 'run_failed' | 'pass_rate_dropped' | 'attempts_errored' | 'scenarios_failed';

export interface EndedRun {
  id: string;
  evaluation: string;
  /** Why it ended before all its attempts were made, if it did. */
  error: string | undefined;
  /** Nobody started it, so nobody is watching. */
  isScheduled: boolean;
  repeat: number;
  summary: Summary;
  /** Since the evaluation's last whole run, if it had one. */
  changes: Changes | undefined;
  /** How many scenarios of that earlier run failed, and then passed their retry. */
  recoveredBefore: number;
  scripted: boolean | undefined;
}

/** The trouble that has been told, as far as it is still there. */
export interface Told extends Trouble {
  /** The run from which the pass rate fell. Runs that overlap are all compared with the same one. */
  fellSince?: string;
}

export const NOTHING_TOLD: Told = { failed: [], errored: [], reason: undefined };

/** `drop` is the fall in pass rate that is not worth telling. Gives what stands as told after this run. */
export function newsOf(
  run: EndedRun,
  trouble: Trouble,
  told: Told,
  drop: number,
): { event: NoticeEvent | undefined; told: Told } {
  const { error, changes } = run;
  // A scenario that could not be run has not been seen to pass.
  const stillFailing = error ? told.failed : among(told.failed, [...trouble.failed, ...trouble.errored]);
  const excused = drop > 0 ? (changes?.regressed ?? []) : [];
  const known = {
    failed: [...new Set([...stillFailing, ...excused])],
    errored: among(told.errored, trouble.errored),
    reason: trouble.reason && told.reason,
    fellSince: told.fellSince,
  };
  const isSameFall = told.fellSince === changes?.since && !hasOthers(trouble.failed, told.failed);
  const event = eventOf(run, trouble, known, !isSameFall && fallIn(run) > drop + ROUNDING);
  if (!event) return { event, told: known };
  const failed = [...new Set([...known.failed, ...trouble.failed])];
  const fellSince = event === 'pass_rate_dropped' ? changes?.since : told.fellSince;
  return { event, told: { ...trouble, failed, fellSince } };
}

function eventOf(run: EndedRun, trouble: Trouble, known: Told, hasFallen: boolean): NoticeEvent | undefined {
  const { error, summary, isScheduled } = run;
  const hasNewErrors =
    hasOthers(trouble.errored, known.errored) || gistOf(trouble.reason) !== gistOf(known.reason);
  if (error || summary.errored === summary.total) return hasNewErrors ? 'run_failed' : undefined;
  if (hasFallen) return 'pass_rate_dropped';
  if (!isScheduled) return undefined;
  if (hasNewErrors) return 'attempts_errored';
  return hasOthers(trouble.failed, known.failed) ? 'scenarios_failed' : undefined;
}

const attemptsIn = ({ passed, failed, errored }: Rated): number => passed + failed + errored;

/** Where errors leave either rate open, it is the fall that is certain, or that of the scenarios which were decided. */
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

/** A reason without its ids, ports and times, which differ from night to night. An HTTP status stays. */
const gistOf = (reason: string | undefined): string | undefined =>
  reason?.replace(/[\w-]+/g, (word) => (/\d/.test(word) && !/^[45]\d\d$/.test(word) ? '' : word));

function among(names: string[], all: string[]): string[] {
  const present = new Set(all);
  return names.filter((name) => present.has(name));
}

const hasOthers = (names: string[], known: string[]): boolean => among(names, known).length < names.length;
