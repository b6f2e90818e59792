/** A trial's verdict and its saving, in words. */
import { isSameJson } from '../json.ts';
import { hasPassRate } from '../pass-rate.ts';
import { type Reason, reason } from '../reason.ts';
import type { RunOverview, Trial } from '../records.ts';
import type { NumberStyle } from './rates.ts';
import { caveatsOfRun, type RunOutcome } from './run.ts';

export type TrialOutcome = Pick<
  Trial<Pick<RunOverview, 'summary'>>,
  'verdict' | 'difference' | 'moreScenarios' | 'baseline' | 'candidate'
>;

export const VERDICT_TONES = { good_enough: 'good', worse: 'bad', inconclusive: 'unsure' } as const;

export const verdictName = (verdict: Trial['verdict']): Reason => reason(`reports.verdict.${verdict}`);

/** A share in percentage points, rounded away from zero, so that a loss is never made to look smaller. */
export const pointsOf = (share: number): number =>
  (Math.sign(share) * Math.ceil(Math.abs(share) * 1000 - 1e-6)) / 10;

function adviceFor({ moreScenarios, baseline, candidate }: TrialOutcome): Reason {
  const errored = baseline.summary.errored + candidate.summary.errored;
  if (moreScenarios === 0) return reason('reports.onlyErrorsLeaveItOpen');
  if (errored > 0) return reason('reports.mendErrors', { count: errored });
  if (!hasPassRate(baseline.summary) || !hasPassRate(candidate.summary)) return reason('reports.addChecks');
  if (moreScenarios === undefined) return reason('reports.moreWouldNotSettle');
  return reason('reports.moreWouldSettle', { count: moreScenarios });
}

/** What follows the verdict's name. It always states the largest loss that is still plausible. */
export function explainVerdict(trial: TrialOutcome, style: NumberStyle): Reason {
  function inPoints(share: number): Reason {
    const count = Math.abs(pointsOf(share));
    return reason('reports.points', { figure: style.number(count), count });
  }
  const [lower] = trial.difference.interval;
  const atWorst =
    lower < 0 ? reason('reports.atMostWorse', { points: inPoints(lower) }) : reason('reports.noWorse');
  const margin = inPoints(trial.difference.margin);
  if (trial.verdict === 'good_enough') return reason('reports.whyGoodEnough', { atWorst, margin });
  if (trial.verdict === 'worse') return reason('reports.whyWorse', { atWorst, margin });
  return reason('reports.whyInconclusive', { atWorst, margin, advice: adviceFor(trial) });
}

/** `saved` is the share of the baseline's cost, time or tokens that the candidate saves. */
export const describeSaving = (saved: number, style: NumberStyle): Reason =>
  reason(saved < 0 ? 'reports.more' : 'reports.less', { share: style.percent(Math.abs(saved)) });

/** The caveats of both runs. One that only one of them has says which. */
export function caveatsOfTrial(trial: Record<'baseline' | 'candidate', RunOutcome>): Reason[] {
  const [before, after] = [caveatsOfRun(trial.baseline), caveatsOfRun(trial.candidate)];
  const isIn = (caveats: Reason[], caveat: Reason): boolean =>
    caveats.some((each) => isSameJson(each, caveat));
  return [
    ...before.map((notice) => (isIn(after, notice) ? notice : reason('reports.baselineOnly', { notice }))),
    ...after.flatMap((notice) => (isIn(before, notice) ? [] : reason('reports.candidateOnly', { notice }))),
  ];
}
