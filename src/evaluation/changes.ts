/** What changed between an earlier run and this one. */
import { type Conditioned, differencesBetween } from '../definitions/conditions.ts';
import { isDecided, wentWrong } from '../definitions/pass-rate.ts';
import type { Attempt, Changes, Summary } from '../definitions/records.ts';
import { NumberedRows, type SaidIn } from './row-name.ts';
import { countIn, noCounts, withRange } from './statistics.ts';

export type Outcome = SaidIn & Pick<Attempt, 'status'> & { retry?: Pick<Attempt, 'status'> };

type Outcomes = Iterable<Outcome> | AsyncIterable<Outcome>;

/** How many runs are looked through for a scenario's last outcome. */
export const MOST_LOOKED_BACK = 30;

/** As much of an earlier run as a comparison needs. */
export interface EarlierRun extends Conditioned {
  id: string;
  summary: Pick<Summary, 'passRate'>;
  attempts(): Outcomes;
}

type Standing = Attempt['status'];
const FROM_BEST: readonly Standing[] = ['unchecked', 'errored', 'passed', 'failed'];

/** A scenario has passed only if none of its attempts failed. Errored ones say nothing either way. */
const worseOf = (one: Standing | undefined, other: Standing): Standing =>
  one !== undefined && FROM_BEST.indexOf(one) > FROM_BEST.indexOf(other) ? one : other;

export class Comparison {
  readonly #earlier: EarlierRun;
  readonly #countsBefore = noCounts();
  readonly #before = new Map<string, Standing>();
  readonly #numbered = new NumberedRows();
  readonly #now = new Map<string, Standing>();
  /** The scenarios that have had their retry, with its result once there is one. */
  readonly #retries = new Map<string, Attempt['status'] | undefined>();
  /** Those of which a second repeat has failed, which no retry makes good. */
  readonly #failedAgain = new Set<string>();

  /** `others` are the attempts of the evaluation's other runs, newest first. They are read only as far as need be. */
  static async with(
    earlier: EarlierRun,
    others: Iterable<Outcomes> | AsyncIterable<Outcomes> = [],
  ): Promise<Comparison> {
    const comparison = new Comparison(earlier);
    const before = comparison.#before;
    for await (const { scenario, status, steps } of earlier.attempts()) {
      comparison.#numbered.note({ scenario, steps });
      countIn(comparison.#countsBefore, status);
      before.set(scenario, worseOf(before.get(scenario), status));
    }
    await comparison.#decideErrored(others);
    return comparison;
  }

  private constructor(earlier: EarlierRun) {
    this.#earlier = earlier;
  }

  /** Gives each scenario that only errored in the earlier run the last outcome that it had in another. */
  async #decideErrored(others: Iterable<Outcomes> | AsyncIterable<Outcomes>): Promise<void> {
    const before = this.#before;
    let open = [...before.keys()].filter((scenario) => before.get(scenario) === 'errored');
    if (open.length === 0) return;
    for await (const attempts of others) {
      const wanted = new Set(open);
      for await (const { scenario, status } of attempts)
        if (wanted.has(scenario) && isDecided({ status }))
          before.set(scenario, worseOf(before.get(scenario), status));
      open = open.filter((scenario) => before.get(scenario) === 'errored');
      if (open.length === 0) return;
    }
  }

  /** What the earlier run calls this scenario. */
  #nameBefore(scenario: string): string {
    return this.#before.has(scenario) ? scenario : this.#numbered.storedName(scenario);
  }

  /** True once for each scenario that passed before, however many of its repeats fail. */
  readonly deservesRetry = (scenario: string): boolean => {
    if (this.#before.get(this.#nameBefore(scenario)) !== 'passed' || this.#retries.has(scenario))
      return false;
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
    const status = this.#retries.get(scenario);
    return status !== undefined && !wentWrong({ status }) && !this.#failedAgain.has(scenario);
  }

  /** Only a run that `isWhole` can show that a scenario is gone. */
  changes(run: Conditioned, isWhole: boolean): Changes {
    const { id: since, summary } = this.#earlier;
    const { passed, failed, errored } = this.#countsBefore;
    const changes: Required<Changes> = {
      since,
      passRateBefore: summary.passRate,
      summaryBefore: withRange({ passed, failed, errored, passRate: summary.passRate }),
      differences: differencesBetween(this.#earlier, run),
      ...{ regressed: [], recovered: [], undecided: [], fixed: [], added: [], removed: [] },
    };
    for (const [scenario, now] of this.#now) {
      const before = this.#before.get(this.#nameBefore(scenario));
      if (now === 'failed' && !(before && isDecided({ status: before }))) changes.undecided.push(scenario);
      if (before === undefined) changes.added.push(scenario);
      else if (before === 'failed' && now === 'passed') changes.fixed.push(scenario);
      else if (before === 'passed' && now === 'failed')
        changes[this.#hasRecovered(scenario) ? 'recovered' : 'regressed'].push(scenario);
    }
    const kept = new Set([...this.#now.keys()].map((scenario) => this.#nameBefore(scenario)));
    for (const scenario of isWhole ? this.#before.keys() : [])
      if (!kept.has(scenario)) changes.removed.push(scenario);
    return changes;
  }
}
