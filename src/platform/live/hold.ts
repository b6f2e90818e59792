/**
 * A running step is held by one process, which says every few seconds that it is alive. Each of its writes names its
 * token, so one that has been taken for dead can claim no further call.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../definitions/errors.ts';
import type { Platform } from '../platform.ts';
import { newId, now } from '../store/ids.ts';
import { openRecord, type StepRecord, sealRecord } from './record.ts';
import { endStep, findStep, type StepRow } from './steps.ts';

export const HOLD_MS = 20_000;
const RENEW_MS = 4000;
const RETRY_MS = 500;
const LOOK_FOR_STOP_MS = 500;

const heldUntil = (): string => new Date(Date.now() + HOLD_MS).toISOString();

/** The columns of a step that this process has just taken. */
export const taken = (): Pick<StepRow, 'status' | 'holder' | 'held_until'> => ({
  status: 'running',
  holder: newId(),
  held_until: heldUntil(),
});

export const isAbandoned = ({ status, held_until }: Pick<StepRow, 'status' | 'held_until'>): boolean =>
  status === 'running' && (held_until ?? '') < now();

/** An employee's work, and any step after an approval, is carried out by a worker and not for a request. */
export const isWorkersStep = ({ source, approval_id }: StepRow): boolean =>
  source === 'employee' || approval_id !== null;

export const whyInterrupted = (hasClaimed: boolean): string =>
  hasClaimed
    ? 'This was cut off after it had begun a real call, so it will not be repeated. Check what its calls did.'
    : 'This was cut off, since the server stopped. It had changed nothing, so you can ask again.';

/** The step as it is once the death of its holder, if that has died, has been dealt with. */
export async function recovered(platform: Platform, step: StepRow): Promise<StepRow> {
  if (!isAbandoned(step)) return step;
  const { db, sealer } = platform;
  // Taking it first settles whether it has claimed a call: its holder can claim none after this.
  const seized = await db
    .updateTable('live_steps')
    .set(taken())
    .where('id', '=', step.id)
    .where('holder', '=', step.holder)
    .where('held_until', '<', now())
    .returningAll()
    .executeTakeFirst();
  if (seized && isWorkersStep(seized) && !seized.has_claimed) await release(platform, seized);
  else if (seized) {
    const record = { ...openRecord(seized.record, sealer), error: whyInterrupted(seized.has_claimed === 1) };
    await endStep(platform, seized, { status: 'interrupted', record });
  }
  return (await findStep(db, step.id)) ?? step;
}

/** Leaves a step that has claimed no call for its task to begin again. */
export async function release({ db }: Platform, { id, holder }: StepRow): Promise<void> {
  await db
    .updateTable('live_steps')
    .set({ status: 'queued', holder: null, held_until: null })
    .where('id', '=', id)
    .where('holder', '=', holder)
    .where('has_claimed', '=', 0)
    .execute();
}

/** For a write that is harmless twice. It outlasts a restart of the store, for as long as a hold does. */
export async function patiently(write: () => Promise<void>): Promise<void> {
  const deadline = Date.now() + HOLD_MS;
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(RETRY_MS, undefined, { ref: false });
    }
  }
}

export class Hold {
  hasClaimed = false;
  readonly #platform: Platform;
  readonly #step: StepRow;
  readonly #lost = new AbortController();
  readonly #stopped = new AbortController();
  readonly #timers: NodeJS.Timeout[];
  #lastWrite: Promise<unknown> = Promise.resolve();

  /** At each renewal, `news` gives the step's record if that is worth storing. */
  constructor(platform: Platform, step: StepRow, news: () => StepRecord | undefined) {
    this.#platform = platform;
    this.#step = step;
    this.#timers = [
      setInterval(() => this.note(news()), RENEW_MS).unref(),
      setInterval(() => this.#lookForStop(), LOOK_FOR_STOP_MS).unref(),
    ];
    if (step.stop_asked) this.#stopped.abort();
  }

  /** Aborts when someone has asked for the step to be stopped. No call is claimed once they have. */
  get stopped(): AbortSignal {
    return this.#stopped.signal;
  }

  /** Aborts when the step has been deleted, or given up for dead, or a claim could not be stored. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  /** Stores for good that a call which must not be made twice is about to be made. Throws to prevent the call. */
  async claim(record: StepRecord): Promise<void> {
    this.hasClaimed = true;
    const columns = { has_claimed: 1, ...sealRecord(record, this.#platform.sealer) };
    await patiently(() => this.#write(columns)).catch(() => this.#lost.abort());
    this.lost.throwIfAborted();
    this.stopped.throwIfAborted();
  }

  /** Renews the hold, with the step's progress if that is given. The next try makes up for one that fails. */
  note(record?: StepRecord): void {
    const { log, sealer } = this.#platform;
    this.#write(record ? sealRecord(record, sealer) : {}).catch((error: unknown) =>
      log.warn({ step: this.#step.id, reason: messageOf(error) }, 'Could not renew the hold on a live step'),
    );
  }

  async close(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    await this.#lastWrite;
  }

  async #lookForStop(): Promise<void> {
    const row = await this.#platform.db
      .selectFrom('live_steps')
      .select('stop_asked')
      .where('id', '=', this.#step.id)
      .executeTakeFirst()
      // The renewal of the hold reports a store that is down.
      .catch(() => undefined);
    if (row?.stop_asked) this.#stopped.abort();
  }

  /** One at a time, so that an older record never replaces a newer one. */
  #write(columns: Partial<StepRow>): Promise<void> {
    const written = this.#lastWrite.then(async () => {
      const row = await this.#platform.db
        .updateTable('live_steps')
        .set({ ...columns, held_until: heldUntil() })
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
