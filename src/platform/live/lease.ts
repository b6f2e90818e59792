/**
 * One process has a lease on each running step, and renews it every few seconds. Every write carries the lease's
 * token, so a process whose lease has been taken over can neither store anything nor claim another call.
 */

import { messageOf } from '../../definitions/errors.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import type { Platform } from '../platform.ts';
import { fromNow, newId, now } from '../store/ids.ts';
import { retryWhileStoreIsDown } from '../store/retry.ts';
import type { Db } from '../store/tables.ts';
import { withError } from './error-fields.ts';
import { openRecord, type StepRecord, sealRecord } from './record.ts';
import { endStep, findStep, type StepRow } from './steps.ts';

export const LEASE_MS = 20_000;
const RENEW_MS = 4000;
const STOP_POLL_MS = 500;

/** The columns that give this process the lease on a step. */
export const newLease = (): Pick<StepRow, 'status' | 'holder' | 'held_until'> => ({
  status: 'running',
  holder: newId(),
  held_until: fromNow(LEASE_MS),
});

/** Takes the lease on a step if it is queued, and sets any further `columns` in the same statement. */
export const leaseQueued = (db: Db, id: string, columns?: Partial<StepRow>): Promise<StepRow | undefined> =>
  db
    .updateTable('live_steps')
    .set({ ...newLease(), ...columns })
    .where('id', '=', id)
    .where('status', '=', 'queued')
    .returningAll()
    .executeTakeFirst();

const isAbandoned = ({ status, held_until }: Pick<StepRow, 'status' | 'held_until'>): boolean =>
  status === 'running' && (held_until ?? '') < now();

/** A worker runs an employee's work and any step after an approval. Other steps run while their request waits. */
export const runsOnWorker = ({ source, approval_id }: StepRow): boolean =>
  source === 'employee' || approval_id !== null;

export const whyInterrupted = (hasClaimed: boolean): Reason =>
  reason(hasClaimed ? 'live.cutOffAfterCall' : 'live.cutOff');

/** If the step's lease has expired, queues the step again or ends it as interrupted. Gives it as it is afterwards. */
export async function recoverIfAbandoned(platform: Platform, step: StepRow): Promise<StepRow> {
  if (!isAbandoned(step)) return step;
  const { db, sealer } = platform;
  // Take over the lease first: the old holder cannot claim a call after that, so `has_claimed` is final.
  const seized = await db
    .updateTable('live_steps')
    .set(newLease())
    .where('id', '=', step.id)
    .where('holder', '=', step.holder)
    .where('held_until', '<', now())
    .returningAll()
    .executeTakeFirst();
  if (seized && runsOnWorker(seized) && !seized.has_claimed) await requeue(platform, seized);
  else if (seized) {
    const record = withError(openRecord(seized.record, sealer), whyInterrupted(seized.has_claimed === 1));
    await endStep(platform, seized, { status: 'interrupted', record });
  }
  return (await findStep(db, step.id)) ?? step;
}

/** Puts a step back in the queue, unless it has claimed a call. */
export async function requeue({ db }: Platform, { id, holder }: StepRow): Promise<void> {
  await db
    .updateTable('live_steps')
    .set({ status: 'queued', holder: null, held_until: null })
    .where('id', '=', id)
    .where('holder', '=', holder)
    .where('has_claimed', '=', 0)
    .execute();
}

export class Lease {
  hasClaimed = false;
  readonly #platform: Platform;
  readonly #step: StepRow;
  readonly #lost = new AbortController();
  readonly #stopped = new AbortController();
  readonly #timers: NodeJS.Timeout[];
  #lastWrite: Promise<unknown> = Promise.resolve();

  /** `recordToSave` is asked at each renewal. It gives the step's record if that should be stored. */
  constructor(platform: Platform, step: StepRow, recordToSave: () => StepRecord | undefined) {
    this.#platform = platform;
    this.#step = step;
    this.#timers = [
      setInterval(() => this.renew(recordToSave()), RENEW_MS).unref(),
      setInterval(() => this.#checkForStop(), STOP_POLL_MS).unref(),
    ];
    if (step.stop_asked) this.#stopped.abort();
  }

  /** Aborts when someone has asked for the step to be stopped. No call is claimed once they have. */
  get stopped(): AbortSignal {
    return this.#stopped.signal;
  }

  /** Aborts when the step has been deleted, another process has taken the lease, or a claim could not be stored. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  /** Records that a call which must not be repeated is about to be made. If this throws, do not make the call. */
  async claim(record: StepRecord): Promise<void> {
    this.hasClaimed = true;
    const columns = { has_claimed: 1, ...sealRecord(record, this.#platform.sealer) };
    await retryWhileStoreIsDown(() => this.#write(columns), AbortSignal.timeout(LEASE_MS)).catch(() =>
      this.#lost.abort(),
    );
    this.lost.throwIfAborted();
    this.stopped.throwIfAborted();
  }

  /** Extends the lease, and stores `record` if it is given. A failure is only logged, since it is soon tried again. */
  renew(record?: StepRecord): void {
    const { log, sealer } = this.#platform;
    this.#write(record ? sealRecord(record, sealer) : {}).catch((error: unknown) =>
      log.warn({ step: this.#step.id, reason: messageOf(error) }, 'Could not renew the lease on a live step'),
    );
  }

  async close(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    await this.#lastWrite;
  }

  async #checkForStop(): Promise<void> {
    const row = await this.#platform.db
      .selectFrom('live_steps')
      .select('stop_asked')
      .where('id', '=', this.#step.id)
      .executeTakeFirst()
      // `renew` already reports a store that is down.
      .catch(() => undefined);
    if (row?.stop_asked) this.#stopped.abort();
  }

  /** One at a time, so that an older record never replaces a newer one. */
  #write(columns: Partial<StepRow>): Promise<void> {
    const written = this.#lastWrite.then(async () => {
      const row = await this.#platform.db
        .updateTable('live_steps')
        .set({ ...columns, held_until: fromNow(LEASE_MS) })
        .where('id', '=', this.#step.id)
        .where('holder', '=', this.#step.holder)
        .returning('stop_asked')
        .executeTakeFirst();
      if (!row) this.#lost.abort();
      else if (row.stop_asked) this.#stopped.abort();
    });
    this.#lastWrite = written.catch(() => {});
    return written;
  }
}
