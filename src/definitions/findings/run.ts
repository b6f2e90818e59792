/** A run's verdict, and what a reader has to know before trusting it. Neither holds any text of a user's. */
import { type Reason, type ReasonOrText, reason, sentences } from '../reason.ts';
import type { RunOverview, Summary } from '../records.ts';
import type { NumberStyle, Tone } from './rates.ts';

export type RunOutcome = Pick<
  RunOverview,
  'summary' | 'planned' | 'changes' | 'finishedAt' | 'cancelled' | 'overBudget' | 'scripted' | 'replayed'
>;

export const isWhole = ({ finishedAt, cancelled }: RunOutcome): boolean => !!finishedAt && !cancelled;

export function describePassed(
  { total, passed, errored, unchecked = 0 }: Summary,
  style: NumberStyle,
): Reason {
  const count = total - unchecked;
  const values = { passed: style.number(passed), checked: style.number(count), count };
  return errored > 0
    ? reason('reports.passedAndErrored', { ...values, errored: style.number(errored) })
    : reason('reports.passed', values);
}

/** The answer to "did my change break it?". */
export function runVerdict(run: RunOutcome, style: NumberStyle): { sentence: ReasonOrText; tone: Tone } {
  const { summary, changes } = run;
  const { total, failed, errored, unchecked = 0 } = summary;
  const checked = total - unchecked;
  const regressed = changes?.regressed.length ?? 0;
  const recovered = changes?.recovered.length ?? 0;
  const undecided = changes?.undecided?.length ?? 0;
  const isConclusive = errored === 0 && checked > 0 && isWhole(run);
  const sentence = sentences(
    !isWhole(run) && reason('reports.incomplete'),
    regressed > 0 && reason('reports.regressed', { count: regressed }),
    undecided > 0 && reason('reports.undecided', { count: undecided }),
    changes && isConclusive && regressed + undecided === 0 && reason('reports.noneRegressed'),
    (checked > 0 || total === 0) && describePassed(summary, style),
    unchecked > 0 && reason('reports.unchecked', { count: unchecked }),
  );
  if (failed > recovered) return { sentence, tone: 'bad' };
  return { sentence, tone: isConclusive && recovered === 0 ? 'good' : 'unsure' };
}

/** Why a run holds fewer attempts than were planned. Undefined if it is whole. */
export function describeStop(run: RunOutcome): Reason | undefined {
  if (isWhole(run)) return undefined;
  const values = { done: run.summary.total, count: run.planned };
  if (!run.cancelled) return reason('reports.unfinished', values);
  return reason(run.overBudget ? 'reports.stoppedByBudget' : 'reports.stopped', values);
}

export const caveatsOfRun = (run: RunOutcome): Reason[] =>
  [
    describeStop(run),
    run.replayed && reason('reports.replayed'),
    run.scripted && reason('reports.scripted'),
  ].filter((caveat) => typeof caveat === 'object');
