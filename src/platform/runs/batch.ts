/** The server's source and sink for the runner: the attempts of one partition, one after another, for a short while. */
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { onAbort } from '../../context/abort.ts';
import type { Attempt } from '../../definitions/records.ts';
import { type Job, runJobs } from '../../evaluation/runner.ts';
import { newId } from '../store/ids.ts';
import { retryWhileStoreIsDown } from '../store/retry.ts';
import type { Db } from '../store/tables.ts';
import {
  CLAIM_MS,
  claim,
  type Execution,
  RunStopped,
  recordAttempt,
  renewClaim,
  reserveRetry,
  stateOfAttempt,
} from './attempt-writes.ts';
import type { LoadedRun } from './load-run.ts';
import type { StoredRun } from './run.ts';
import { Spending } from './spending.ts';
import { onRunStopped } from './watch.ts';

/** No further attempt begins after this long, so that other runs get their turn at the slot. */
const BATCH_MS = 2000;
/** An attempt that has claimed a real call cannot run again, so it gets this long to finish when its worker stops. */
const LAST_CHANCE_MS = 1500;
const RENEW_MS = CLAIM_MS / 4;
const WAIT_MS = 400;

export class Batch {
  readonly #db: Db;
  readonly #loaded: LoadedRun;
  readonly #stop = new AbortController();
  #execution: Execution;
  #spending: Spending;
  #isRecorded = false;
  #hasClaimed = false;

  constructor(db: Db, run: StoredRun, loaded: LoadedRun, position: number) {
    this.#db = db;
    this.#loaded = loaded;
    this.#execution = { run, position, owner: newId() };
    this.#spending = new Spending(db, run.id);
  }

  /** Returns the partition's first position that has no result, or nothing if the run or the worker has stopped. */
  async work(workerStopping: AbortSignal): Promise<number | undefined> {
    const { signal } = this.#stop;
    const stop = (): void => this.#stop.abort();
    const renewal = setInterval(() => this.#renewClaim(true), RENEW_MS);
    const cleanups = [
      () => clearInterval(renewal),
      onRunStopped(this.#db, this.#execution.run, stop),
      onAbort(workerStopping, () => (this.#hasClaimed ? setTimeout(stop, LAST_CHANCE_MS).unref() : stop())),
    ];
    try {
      await runJobs(this.#loaded.prepared, {
        source: this.#jobs(workerStopping),
        sink: {
          claim: (_key, tool) => this.#claim(tool),
          spend: (usage) => this.#spending.note(usage),
          add: (attempt) => this.#record(attempt),
        },
        concurrency: 1,
        signal,
        shouldRetry: (scenario) => retryWhileStoreIsDown(() => this.#shouldRetry(scenario), signal),
      });
      return signal.aborted ? undefined : this.#execution.position;
    } catch (error) {
      if (error instanceof RunStopped || signal.aborted) return undefined;
      throw error;
    } finally {
      for (const cleanUp of cleanups) cleanUp();
      await this.#renewClaim(false);
    }
  }

  async *#jobs(workerStopping: AbortSignal): AsyncGenerator<Job> {
    const { run } = this.#execution;
    // With a budget, a batch is one attempt, so that the budget is checked before each.
    const deadline = performance.now() + (run.budget === null ? BATCH_MS : 0);
    do {
      yield* this.#untilRecorded();
      this.#execution = { run, position: this.#execution.position + run.header.concurrency, owner: newId() };
      this.#isRecorded = false;
      this.#hasClaimed = false;
      // With SQLite and a scripted model, nothing else would let a request be answered.
      await nextTurn();
    } while (
      this.#execution.position < run.header.planned &&
      performance.now() < deadline &&
      !workerStopping.aborted
    );
  }

  /** If another worker holds the claim, this waits for its result. The attempt is errored only if that worker dies. */
  async *#untilRecorded(): AsyncGenerator<Job> {
    const { signal } = this.#stop;
    const { run, position } = this.#execution;
    const scenario = this.#loaded.scenarios[Math.floor(position / run.header.repeat)];
    if (!scenario) throw new Error(`The run has no scenario for position ${position}.`);
    const job = { scenario, repeat: (position % run.header.repeat) + 1, position };
    while (!this.#isRecorded) {
      const state = await retryWhileStoreIsDown(() => stateOfAttempt(this.#db, run.id, position), signal);
      if (state.is === 'recorded') return;
      if (state.is === 'held') await sleep(WAIT_MS, undefined, { signal });
      if (state.is === 'open') yield job;
      if (state.is !== 'abandoned') continue;
      this.#execution = { run, position, owner: state.owner };
      yield { ...job, claimed: state.tool };
    }
  }

  /** The server retries without being asked, so it never retries an attempt that made a real call which may write. */
  async #shouldRetry(scenario: string): Promise<boolean> {
    if (this.#hasClaimed || !(await this.#loaded.passedBefore(scenario))) return false;
    return reserveRetry(this.#db, this.#execution);
  }

  async #claim(tool: string): Promise<void> {
    const execution = this.#execution;
    await retryWhileStoreIsDown(() => claim(this.#db, execution, tool), this.#stop.signal);
    // The call may have timed out meanwhile, and the next attempt may have begun.
    if (execution === this.#execution) this.#hasClaimed = true;
  }

  async #record(attempt: Attempt): Promise<void> {
    const spending = this.#spending;
    this.#spending = new Spending(this.#db, this.#execution.run.id);
    await spending.written();
    this.#isRecorded = await retryWhileStoreIsDown(
      () => recordAttempt(this.#db, this.#execution, attempt, spending),
      this.#stop.signal,
    );
  }

  /** Failing here does no harm: at worst the attempt is errored, or errored later than it could have been. */
  async #renewClaim(isAlive: boolean): Promise<void> {
    if (this.#hasClaimed) await renewClaim(this.#db, this.#execution, isAlive).catch(() => {});
  }
}
