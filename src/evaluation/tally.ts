/** Sums a run up as its attempts arrive, in any order, without keeping them. */
import type { Figures, Summary, Usage } from '../definitions/records.ts';
import { addUsage, sumOfUsage } from '../definitions/usage.ts';
import type { Score } from './statistics.ts';
import { addAttempt, type CountedAttempt, NO_SCORE, noTotals, summaryIn } from './totals.ts';

const isFlaky = ({ passes, tries }: Score): boolean => passes > 0 && passes < tries;

export class Tally {
  /** Of the attempts that have ended, with the usage of those that were abandoned. */
  readonly totals = noTotals();
  readonly #repeat: number;
  /** A scenario is remembered only until its last repeat. */
  readonly #openScenarios = new Map<string, { score: Score; seen: number }>();
  readonly #flaky: string[] = [];
  /** What each attempt under way has used, by its position. */
  readonly #underWay = new Map<number, Usage>();
  /** How many attempts took each number of milliseconds. */
  readonly #durations = new Map<number, number>();

  constructor(repeat: number) {
    this.#repeat = repeat;
  }

  /** `usage` is all that the attempt at `position` has used so far. It counts until that attempt is added. */
  spend(position: number, usage: Usage): void {
    this.#underWay.set(position, usage);
  }

  /** The attempts under way will never finish. Their usage is kept, and others may take their positions. */
  abandonUnfinished(): void {
    for (const usage of this.#underWay.values()) addUsage(this.totals.usage, usage);
    this.#underWay.clear();
  }

  add(attempt: CountedAttempt, position?: number): void {
    const { scenario, status, durationMs } = attempt;
    if (position !== undefined) this.#underWay.delete(position);
    if (status !== 'errored') this.#durations.set(durationMs, (this.#durations.get(durationMs) ?? 0) + 1);
    const { score: before = NO_SCORE, seen = 0 } = this.#openScenarios.get(scenario) ?? {};
    const score = addAttempt(this.totals, attempt, before);
    if (isFlaky(score) && !isFlaky(before)) this.#flaky.push(scenario);
    if (seen + 1 < this.#repeat) this.#openScenarios.set(scenario, { score, seen: seen + 1 });
    else this.#openScenarios.delete(scenario);
  }

  summary(): Summary {
    return summaryIn(this.totals);
  }

  figures(): Figures {
    return {
      usage: sumOfUsage([this.totals.usage, ...this.#underWay.values()]),
      latencyMs: { median: quantile(this.#durations, 0.5), p95: quantile(this.#durations, 0.95) },
      flaky: this.#flaky.toSorted(),
    };
  }
}

/** The smallest value that at least this share of the counted ones do not exceed. */
function quantile(counts: Map<number, number>, share: number): number {
  let below = [...counts.values()].reduce((sum, times) => sum + times, 0) * share;
  for (const [value, times] of [...counts].sort(([a], [b]) => a - b)) {
    below -= times;
    if (below <= 0) return value;
  }
  return 0;
}
