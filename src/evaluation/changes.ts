/** What changed between an earlier run and this one. */
import type { Attempt, Changes, Summary } from '../definitions/records.ts';

export type Outcome = Pick<Attempt, 'scenario' | 'status'> & { retry?: Pick<Attempt, 'status'> };

/** As much of an earlier run as a comparison needs. */
export interface EarlierRun {
  id: string;
  summary: Pick<Summary, 'passRate'>;
  attempts(): Iterable<Outcome> | AsyncIterable<Outcome>;
}

type Standing = Attempt['status'];
const FROM_BEST: readonly Standing[] = ['unchecked', 'errored', 'passed', 'failed'];

/** A scenario has passed only if none of its attempts failed. Errored ones say nothing either way. */
const worseOf = (one: Standing | undefined, other: Standing): Standing =>
  one !== undefined && FROM_BEST.indexOf(one) > FROM_BEST.indexOf(other) ? one : other;

export class Comparison {
  readonly #earlier: EarlierRun;
  readonly #before = new Map<string, Standing>();
  readonly #now = new Map<string, Standing>();
  /** The scenarios that have had their retry, with its result once there is one. */
  readonly #retries = new Map<string, Attempt['status'] | undefined>();
  /** Those of which a second repeat has failed, which no retry makes good. */
  readonly #failedAgain = new Set<string>();

  static async with(earlier: EarlierRun): Promise<Comparison> {
    const comparison = new Comparison(earlier);
    const before = comparison.#before;
    for await (const { scenario, status } of earlier.attempts())
      before.set(scenario, worseOf(before.get(scenario), status));
    return comparison;
  }

  private constructor(earlier: EarlierRun) {
    this.#earlier = earlier;
  }

  /** True once for each scenario that passed before, however many of its repeats fail. */
  readonly deservesRetry = (scenario: string): boolean => {
    if (this.#before.get(scenario) !== 'passed' || this.#retries.has(scenario)) return false;
    this.#retries.set(scenario, undefined);
    return true;
  };

  add({ scenario, status, retry }: Outcome): void {
    if (status === 'failed' && this.#now.get(scenario) === 'failed') this.#failedAgain.add(scenario);
    this.#now.set(scenario, worseOf(this.#now.get(scenario), status));
    if (retry) this.#retries.set(scenario, retry.status);
  }

  /** Some retry could not be carried out, so its scenario is neither cleared nor known to have regressed. */
  get hasErroredRetry(): boolean {
    return [...this.#retries.values()].includes('errored');
  }

  #hasRecovered(scenario: string): boolean {
    return this.#retries.get(scenario) === 'passed' && !this.#failedAgain.has(scenario);
  }

  /** Only a run that `isWhole` can show that a scenario is gone. */
  changes(isWhole: boolean): Changes {
    const { id: since, summary } = this.#earlier;
    const lists = { regressed: [], recovered: [], fixed: [], added: [], removed: [] };
    const changes: Changes = { since, passRateBefore: summary.passRate, ...lists };
    for (const [scenario, now] of this.#now) {
      const before = this.#before.get(scenario);
      if (before === undefined) changes.added.push(scenario);
      else if (before === 'failed' && now === 'passed') changes.fixed.push(scenario);
      else if (before === 'passed' && now === 'failed')
        changes[this.#hasRecovered(scenario) ? 'recovered' : 'regressed'].push(scenario);
    }
    for (const scenario of isWhole ? this.#before.keys() : [])
      if (!this.#now.has(scenario)) changes.removed.push(scenario);
    return changes;
  }
}
