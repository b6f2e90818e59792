/** Sums a run up as its attempts arrive, without keeping them. */
import { shownNameOf } from '../agent/model.ts';
import type { Attempt, RunOverview, Usage } from '../definitions/records.ts';
import { addUsage, noUsage, sumOfUsage } from '../definitions/usage.ts';
import type { Comparison } from './changes.ts';
import { conditionsOf } from './conditions.ts';
import type { Prepared } from './prepare.ts';
import { newRunId, type RunEnd } from './runner.ts';
import { Tally } from './statistics.ts';
import { withWarnings } from './warnings.ts';

/** What is known of a run before its first attempt. */
export type RunStart = Pick<
  RunOverview,
  | 'id'
  | 'evaluation'
  | 'agent'
  | 'model'
  | 'conditions'
  | 'startedAt'
  | 'repeat'
  | 'planned'
  | 'plan'
  | 'scripted'
  | 'replayed'
> & {
  /** It has only some of the evaluation's scenarios. */
  partial?: boolean;
};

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

/** All that is counted of an attempt. */
export type Counted = Pick<Attempt, 'scenario' | 'status' | 'usage' | 'durationMs' | 'scripted'> & {
  retry?: Pick<Attempt, 'status' | 'usage'>;
};

export class RunTally {
  readonly #start: RunStart;
  readonly #comparison: Comparison | undefined;
  readonly #scores: Tally;
  readonly #usage = noUsage();
  /** What each attempt under way has used, by its position, and what those used that never finished. */
  readonly #underWay = new Map<number, Usage>();
  readonly #abandoned = noUsage();
  /** How many attempts took each number of milliseconds. */
  readonly #durations = new Map<number, number>();
  #scripted = false;

  constructor(start: RunStart, comparison?: Comparison) {
    this.#start = start;
    this.#comparison = comparison;
    this.#scores = new Tally(start.repeat);
  }

  /** `usage` is all that the attempt at `position` has used so far. It counts until that attempt is added. */
  spend(position: number, usage: Usage): void {
    this.#underWay.set(position, usage);
  }

  /** The attempts under way will never finish, and others may take their positions. Gives the cost of all such. */
  abandonUnfinished(): number {
    for (const usage of this.#underWay.values()) addUsage(this.#abandoned, usage);
    this.#underWay.clear();
    return this.#abandoned.cost ?? 0;
  }

  add(attempt: Counted, position: number): void {
    this.#underWay.delete(position);
    const { status, usage, durationMs, retry, scripted = false } = attempt;
    this.#scores.add(attempt);
    this.#comparison?.add(attempt);
    addUsage(this.#usage, usage);
    if (retry) addUsage(this.#usage, retry.usage);
    if (status !== 'errored') this.#durations.set(durationMs, (this.#durations.get(durationMs) ?? 0) + 1);
    this.#scripted ||= scripted;
  }

  /** Without an `end`, the run is still going, or was killed. */
  overview(end?: RunEnd): RunOverview {
    const { partial, ...start } = this.#start;
    const summary = this.#scores.summary();
    const latencyMs = { median: quantile(this.#durations, 0.5), p95: quantile(this.#durations, 0.95) };
    return {
      ...start,
      planned: end === 'finished' ? summary.total : Math.max(start.planned, summary.total),
      ...(end && { finishedAt: new Date().toISOString() }),
      summary,
      figures: {
        usage: sumOfUsage([this.#usage, this.#abandoned, ...this.#underWay.values()]),
        latencyMs,
        flaky: this.#scores.flaky(),
      },
      ...(this.#comparison && { changes: this.#comparison.changes(start, end === 'finished' && !partial) }),
      ...withWarnings(start.plan.warningsData ?? start.plan.warnings),
      ...(this.#scripted && { scripted: true }),
      ...(end && end !== 'finished' && { cancelled: true }),
      ...(end === 'over_budget' && { overBudget: true }),
    };
  }
}

/** The smallest value that at least this share of the counted ones do not pass. */
function quantile(counts: Map<number, number>, share: number): number {
  let below = [...counts.values()].reduce((sum, times) => sum + times, 0) * share;
  for (const [value, times] of [...counts].sort(([a], [b]) => a - b)) {
    below -= times;
    if (below <= 0) return value;
  }
  return 0;
}
