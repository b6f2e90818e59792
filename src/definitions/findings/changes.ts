/** What changed between two runs: in the outcomes of their scenarios, and in what they were made with. */
import type { Aspect, Difference } from '../conditions.ts';
import { hasPassRate } from '../pass-rate.ts';
import { type Reason, reason } from '../reason.ts';
import type { Changes } from '../records.ts';
import { describeErrors, describeRate, type NumberStyle } from './rates.ts';
import type { RunOutcome } from './run.ts';

/** The most serious first. */
export const CHANGE_KINDS = ['regressed', 'undecided', 'recovered', 'fixed', 'added', 'removed'] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

export const changeName = (kind: ChangeKind): Reason => reason(`reports.change.${kind}`);

/** A scenario that is in two lists, such as a new one that fails, gets the more serious kind. */
export const changeByScenario = (changes: Changes | undefined): Map<string, ChangeKind> =>
  new Map(
    CHANGE_KINDS.toReversed().flatMap((kind) => (changes?.[kind] ?? []).map((name) => [name, kind] as const)),
  );

function since(run: Reason, { passRateBefore, summaryBefore }: Changes, style: NumberStyle): Reason {
  if (!summaryBefore) return reason('reports.since', { run, rate: style.percent(passRateBefore) });
  if (!hasPassRate(summaryBefore)) return reason('reports.sinceUnrated', { run });
  const rate = describeRate(summaryBefore, style);
  if (summaryBefore.errored === 0) return reason('reports.since', { run, rate });
  return reason('reports.sinceErrored', { run, rate, errors: describeErrors(summaryBefore.errored) });
}

/** The line above the scenarios that changed. Without `earlierName`, it speaks of "the last run". */
export function describeChanges(
  changes: Changes,
  { summary, planned }: RunOutcome,
  style: NumberStyle,
  earlierName?: string,
): Reason {
  const earlier =
    earlierName === undefined ? reason('reports.lastRun') : reason('reports.namedRun', { name: earlierName });
  const values = { since: since(earlier, changes, style) };
  if (CHANGE_KINDS.some((kind) => changes[kind]?.length)) return reason('reports.changesFollow', values);
  // Nothing is known of a scenario that errored or was not reached.
  const didAllRun = summary.errored === 0 && summary.total >= planned;
  return reason(didAllRun ? 'reports.noneChanged' : 'reports.noneThatRanChanged', values);
}

export const aspectName = (aspect: Aspect): Reason => reason(`reports.aspect.${aspect}`);

/** Undefined if nothing differs. `show` makes a name, which is a user's text, safe for the format. */
export function describeDifferences(
  all: readonly Difference[] = [],
  show: (name: string) => string = String,
): Reason | undefined {
  const differences = all.map(({ what, before, now }) =>
    before && now
      ? reason('reports.changedFromTo', { what: aspectName(what), before: show(before), now: show(now) })
      : aspectName(what),
  );
  return differences.length > 0 ? reason('reports.differences', { differences }) : undefined;
}
