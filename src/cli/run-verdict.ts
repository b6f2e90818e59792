/** Whether a finished run meets what its flags ask of it. */
import { passRateRange } from '../definitions/pass-rate.ts';
import type { Changes, RunOverview, Summary } from '../definitions/records.ts';
import { count } from '../definitions/text.ts';

interface Terms {
  minPassRate: number | undefined;
  hasBaseline: boolean;
  /** Some scenario of the run has checks. */
  hasChecks: boolean;
}

/** A rate such as 7/10 is not exact in binary, and must not miss 0.7 for that. */
const ROUNDING = 1e-9;

/** With neither a least pass rate nor a baseline, no attempt may fail. */
export function verdictOn(
  { summary, changes }: RunOverview,
  { minPassRate, hasBaseline, hasChecks }: Terms,
): { hasFailed: boolean; reasons: string[] } {
  if (minPassRate === undefined && !hasBaseline) return { hasFailed: summary.failed > 0, reasons: [] };
  const reasons = [
    ...(hasBaseline && changes ? againstBaseline(changes) : []),
    ...(minPassRate !== undefined && summary.total > 0 ? againstRate(summary, minPassRate, hasChecks) : []),
  ];
  return { hasFailed: reasons.length > 0, reasons };
}

function againstBaseline({ regressed, undecided = [] }: Changes): string[] {
  return [
    regressed.length > 0 &&
      `${count(regressed.length, 'scenario')} passed in the baseline, and failed twice here.`,
    undecided.length > 0 &&
      `${count(undecided.length, 'scenario')} failed here, and neither passed nor failed in the baseline.`,
  ].filter((reason) => reason !== false);
}

function againstRate(summary: Summary, least: number, hasChecks: boolean): string[] {
  if (!hasChecks)
    return [`No scenario has checks, so no pass rate can reach ${least}. Give them checks under "expect".`];
  const [atWorst, atBest] = passRateRange(summary);
  if (atBest + ROUNDING < least) return [`The pass rate is below ${least}.`];
  if (atWorst + ROUNDING >= least) return [];
  return [`The pass rate may be below ${least}: ${count(summary.errored, 'attempt')} could not be run.`];
}
