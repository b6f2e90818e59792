/** What is said of a run as a whole: at its start, and once it has attempts. */
import { shownNameOf } from '../agent/model.ts';
import { withWarnings } from '../definitions/reason.ts';
import type { RunOverview } from '../definitions/records.ts';
import type { Comparison } from './changes.ts';
import { conditionsOf } from './conditions.ts';
import type { Prepared } from './prepare.ts';
import type { RunEnd } from './runner.ts';
import type { Tally } from './tally.ts';

type Results = 'summary' | 'figures' | 'changes' | 'warnings' | 'warningsData';
type Ending = 'finishedAt' | 'cancelled' | 'overBudget';

/** What is known of a run before its first attempt. */
export type RunStart = Omit<RunOverview, Results | Ending> & {
  /** It has only some of the evaluation's scenarios. */
  partial?: boolean;
};

/** Sorts by time, and is safe as a file name. */
function newRunId(): string {
  const [date, time] = new Date()
    .toISOString()
    .replace(/[-:.Z]/g, '')
    .split('T') as [string, string];
  return `${date}-${time.slice(0, 6)}-${time.slice(6)}${crypto.randomUUID().slice(0, 5)}`;
}

export function startOf(prepared: Prepared, repeat: number): RunStart {
  const { evaluation, plan, scenarioCount } = prepared;
  const { model } = evaluation.agent;
  return {
    id: newRunId(),
    evaluation: evaluation.name,
    agent: evaluation.agentName,
    model: shownNameOf(model),
    conditions: conditionsOf(prepared),
    startedAt: new Date().toISOString(),
    repeat,
    planned: scenarioCount * repeat,
    plan,
    ...(model?.scripted && { scripted: true }),
    ...(prepared.isReplay && { replayed: true }),
    ...(evaluation.isSelection && { partial: true }),
  };
}

/** Without an `end`, the run is still going, or was killed. */
export function overviewOf(
  { partial, ...start }: RunStart,
  tally: Tally,
  end?: RunEnd,
  comparison?: Comparison,
): RunOverview {
  const summary = tally.summary();
  return {
    ...start,
    planned: end === 'finished' ? summary.total : Math.max(start.planned, summary.total),
    ...(end && { finishedAt: new Date().toISOString() }),
    summary,
    figures: tally.figures(),
    ...(comparison && { changes: comparison.changes(start, end === 'finished' && !partial) }),
    ...withWarnings(start.plan.warningsData ?? start.plan.warnings),
    ...(tally.totals.scripted && { scripted: true }),
    ...(end && end !== 'finished' && { cancelled: true }),
    ...(end === 'over_budget' && { overBudget: true }),
  };
}
