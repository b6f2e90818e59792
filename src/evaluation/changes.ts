/** What changed between an earlier run and this one. */
import { type Conditioned, differencesBetween } from '../definitions/conditions.ts';
import { isDecided, wentWrong } from '../definitions/pass-rate.ts';
import type { Attempt, Changes, Summary } from '../definitions/records.ts';
import { NumberedRows, type ScenarioInputs } from './row-name.ts';
import { countIn, noCounts, withRange } from './statistics.ts';

type ComparedAttempt = ScenarioInputs & Pick<Attempt, 'status'> & { retry?: Pick<Attempt, 'status'> };

type Sequence<Item> = Iterable<Item> | AsyncIterable<Item>;
export type ComparedAttempts = Sequence<ComparedAttempt>;

/** As much of an earlier run as a comparison needs. */
export interface EarlierRun extends Conditioned {
  id: string;
  summary: Pick<Summary, 'passRate'>;
  attempts(): ComparedAttempts;
}

type ScenarioStatus = Attempt['status'];
const FROM_BEST: readonly ScenarioStatus[] = ['unchecked', 'errored', 'passed', 'failed'];

/** A scenario has passed only if none of its attempts failed. Errored ones say nothing either way. */
const worseOf = (one: ScenarioStatus | undefined, other: ScenarioStatus): ScenarioStatus =>
  one !== undefined && FROM_BEST.indexOf(one) > FROM_BEST.indexOf(other) ? one : other;

/** An earlier attempt that passed its retry counts as passed, so that a later failure is still a regression. */
const statusAfterRetry = ({ status, retry }: ComparedAttempt): ScenarioStatus =>
  retry?.status === 'passed' ? 'passed' : status;

export class Comparison {
  readonly #earlier: EarlierRun;
  readonly #countsBefore = noCounts();
  readonly #before = new Map<string, ScenarioStatus>();
  readonly #numbered = new NumberedRows();
  readonly #now = new Map<string, ScenarioStatus>();
  /** The scenarios that have had their retry, with its result once there is one. */
  readonly #retries = new Map<string, Attempt['status'] | undefined>();
  /** The scenarios that failed in more than one repeat. They have regressed whatever their retry gave. */
  readonly #failedAgain = new Set<string>();

  /** `others` are the attempts of the evaluation's other runs, newest first. They are read only as far as need be. */
  static async with(earlier: EarlierRun, others: Sequence<ComparedAttempts> = []): Promise<Comparison> {
    const comparison = new Comparison(earlier);
    for await (const attempt of earlier.attempts()) {
      comparison.#numbered.note(attempt);
      countIn(comparison.#countsBefore, attempt.status);
      comparison.#addEarlier(attempt);
    }
    await comparison.#decideErrored(others);
    return comparison;
  }

  private constructor(earlier: EarlierRun) {
    this.#earlier = earlier;
  }

  #addEarlier(attempt: ComparedAttempt): void {
    const { scenario } = attempt;
    this.#before.set(scenario, worseOf(this.#before.get(scenario), statusAfterRetry(attempt)));
  }

  /** Gives each scenario that only errored in the earlier run the last outcome that it had in another. */
  async #decideErrored(others: Sequence<ComparedAttempts>): Promise<void> {
    const before = this.#before;
    let open = [...before.keys()].filter((scenario) => before.get(scenario) === 'errored');
    if (open.length === 0) return;
    for await (const attempts of others) {
      const wanted = new Set(open);
      for await (const attempt of attempts)
        if (wanted.has(attempt.scenario) && isDecided(attempt)) this.#addEarlier(attempt);
      open = open.filter((scenario) => before.get(scenario) === 'errored');
      if (open.length === 0) return;
    }
  }

  /** What the earlier run calls this scenario. */
  #nameBefore(scenario: string): string {
    return this.#before.has(scenario) ? scenario : this.#numbered.storedName(scenario);
  }

  passedBefore(scenario: string): boolean {
    return this.#before.get(this.#nameBefore(scenario)) === 'passed';
  }

  /** True once for each scenario that passed before, however many of its repeats fail. */
  readonly takeRetry = (scenario: string): boolean => {
    if (!this.passedBefore(scenario) || this.#retries.has(scenario)) return false;
    this.#retries.set(scenario, undefined);
    return true;
  };

  add({ scenario, status, retry }: ComparedAttempt): void {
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
      regressed: [],
      recovered: [],
      undecided: [],
      fixed: [],
      added: [],
      removed: [],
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
