/** One go at a slice of a track: its attempts one after another, for a short while. */
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { onAbort } from '../../context/abort.ts';
import type { Attempt } from '../../definitions/records.ts';
import { type Job, runJobs } from '../../evaluation/runner.ts';
import { newId } from '../store/ids.ts';
import { patiently } from '../store/patience.ts';
import type { Db } from '../store/tables.ts';
import { claim, type Go, HOLD_MS, holdClaim, RunStopped, record, standingOf } from './ledger.ts';
import type { Ready } from './ready.ts';
import type { StoredRun } from './run.ts';
import { Spending } from './spending.ts';
import { onRunStopped } from './watch.ts';

/** No further attempt begins after this long, so that other runs get their turn at the slot. */
const SLICE_MS = 2000;
/** How much longer an attempt that has claimed goes on when its worker stops, since it cannot run again. */
const LAST_CHANCE_MS = 1500;
const RENEW_MS = HOLD_MS / 4;
const WAIT_MS = 400;

export class Slice {
  readonly #db: Db;
  readonly #ready: Ready;
  readonly #stop = new AbortController();
  /** The attempt in hand. */
  #go: Go;
  #spending: Spending;
  #isRecorded = false;
  #hasClaimed = false;

  constructor(db: Db, run: StoredRun, ready: Ready, position: number) {
    this.#db = db;
    this.#ready = ready;
    this.#go = { run, position, owner: newId() };
    this.#spending = new Spending(db, run.id);
  }

  /** Gives the track's first position that has no result, or nothing if the run or the worker has stopped. */
  async work(workerStopping: AbortSignal): Promise<number | undefined> {
    const { signal } = this.#stop;
    const stop = (): void => this.#stop.abort();
    const renewal = setInterval(() => this.#hold(true), RENEW_MS);
    const endings = [
      () => clearInterval(renewal),
      onRunStopped(this.#db, this.#go.run, stop),
      onAbort(workerStopping, () => (this.#hasClaimed ? setTimeout(stop, LAST_CHANCE_MS).unref() : stop())),
    ];
    try {
      await runJobs(this.#ready.prepared, this.#jobs(workerStopping), {
        concurrency: 1,
        signal,
        claim: (_key, tool) => this.#claim(tool),
        spend: (usage) => this.#spending.note(usage),
        sink: (attempt) => this.#record(attempt),
      });
      return signal.aborted ? undefined : this.#go.position;
    } catch (error) {
      if (error instanceof RunStopped || signal.aborted) return undefined;
      throw error;
    } finally {
      for (const end of endings) end();
      await this.#hold(false);
    }
  }

  async *#jobs(workerStopping: AbortSignal): AsyncGenerator<Job> {
    const { run } = this.#go;
    // With a budget, each attempt has to be let in by itself.
    const deadline = performance.now() + (run.budget === null ? SLICE_MS : 0);
    do {
      yield* this.#untilRecorded();
      this.#go = { run, position: this.#go.position + run.facts.concurrency, owner: newId() };
      this.#isRecorded = false;
      this.#hasClaimed = false;
      // With SQLite and a scripted model, nothing else would let a request be answered.
      await nextTurn();
    } while (
      this.#go.position < run.facts.planned &&
      performance.now() < deadline &&
      !workerStopping.aborted
    );
  }

  /** While another go holds the claim, its result is waited for: only if it dies is the attempt errored. */
  async *#untilRecorded(): AsyncGenerator<Job> {
    const { signal } = this.#stop;
    const { run, position } = this.#go;
    const scenario = this.#ready.scenarios[Math.floor(position / run.facts.repeat)];
    if (!scenario) throw new Error(`The run has no scenario for position ${position}.`);
    const job = { scenario, repeat: (position % run.facts.repeat) + 1, position };
    while (!this.#isRecorded) {
      const standing = await patiently(() => standingOf(this.#db, run.id, position), signal);
      if (standing.is === 'recorded') return;
      if (standing.is === 'held') await sleep(WAIT_MS, undefined, { signal });
      if (standing.is === 'open') yield job;
      if (standing.is !== 'abandoned') continue;
      this.#go = { run, position, owner: standing.owner };
      yield { ...job, claimed: standing.tool };
    }
  }

  async #claim(tool: string): Promise<void> {
    const go = this.#go;
    await patiently(() => claim(this.#db, go, tool), this.#stop.signal);
    // The call may have run out of time meanwhile, and its attempt be over.
    if (go === this.#go) this.#hasClaimed = true;
  }

  async #record(attempt: Attempt): Promise<void> {
    const spending = this.#spending;
    this.#spending = new Spending(this.#db, this.#go.run.id);
    await spending.written();
    this.#isRecorded = await patiently(
      () => record(this.#db, this.#go, attempt, spending),
      this.#stop.signal,
    );
  }

  /** Failing here does no harm: at worst the attempt is errored, or errored later than it could have been. */
  async #hold(isAlive: boolean): Promise<void> {
    if (this.#hasClaimed) await holdClaim(this.#db, this.#go, isAlive).catch(() => {});
  }
}
