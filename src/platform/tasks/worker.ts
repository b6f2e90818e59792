/** Keeps a number of slots full of tasks, in each lane. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '../../definitions/errors.ts';
import type { Platform } from '../platform.ts';
import type { TakenTask } from './dispatch.ts';
import { executeTask, type Handlers } from './execute-task.ts';
import type { Lane } from './tables.ts';

const URGENT_SLOTS = 16;
const LIVE_SLOTS = 16;
const GRACE_MS = 5000;
/** How long tasks have to heed their signal. */
const ABORT_MS = 2000;

export interface WorkerSettings {
  /** The slots of the ordinary lane. */
  concurrency: number;
  handlers: Handlers;
  /** How long the tasks under way may go on once it is told to stop. */
  graceMs?: number;
}

export interface Worker {
  /** Another worker is using the embedded store. This one takes over when that one ends. */
  standsBy: boolean;
  /** Takes no more tasks, and hands back those that do not end soon. */
  stop(): Promise<void>;
}

/** Wakes one waiting loop. The loop goes on in its own async context, not in that of the code that woke it. */
class WakeSignal {
  #isPending = false;
  #wake: (() => void) | undefined;

  notify(): void {
    this.#isPending = true;
    this.#wake?.();
  }

  /** Returns at once if `notify` has been called since the last wait. */
  async wait(mostMs: number): Promise<void> {
    if (!this.#isPending) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, mostMs);
      });
      clearTimeout(timer);
    }
    this.#isPending = false;
  }
}

export async function startWorker(
  platform: Platform,
  { concurrency, handlers, graceMs = GRACE_MS }: WorkerSettings,
): Promise<Worker> {
  const wakeSignals = { urgent: new WakeSignal(), live: new WakeSignal(), ordinary: new WakeSignal() };
  const source = await platform.queue.dispatch.open((lane) => wakeSignals[lane].notify());
  const underWay = new Map<TakenTask, { stop: AbortController; ended: Promise<void> }>();
  let isStopping = false;
  let isStoreDown = false;

  /** Every task starts from this loop, so none inherits another's context, such as the mark of a rehearsal. */
  async function fillSlots(lane: Lane, slots: number): Promise<void> {
    let free = slots;
    while (!isStopping) {
      for (const taken of free > 0 ? await take(lane, free) : []) {
        free--;
        const stop = new AbortController();
        const ended = executeTask(platform, handlers, taken, stop.signal).then(() => {
          underWay.delete(taken);
          free++;
          wakeSignals[lane].notify();
        });
        underWay.set(taken, { stop, ended });
      }
      await wakeSignals[lane].wait(source.idleMs[lane]);
      // SQLite answers without a turn of the event loop, so a line of quick tasks would keep requests waiting.
      await nextTurn();
    }
  }

  async function take(lane: Lane, most: number): Promise<TakenTask[]> {
    try {
      const tasks = await source.take(lane, most);
      if (isStoreDown) platform.log.info('The worker has reached the store again');
      isStoreDown = false;
      return tasks;
    } catch (error) {
      if (!isStoreDown) platform.log.warn({ reason: messageOf(error) }, 'The worker cannot reach the store');
      isStoreDown = true;
      return [];
    }
  }

  const endedWithin = (ms: number): Promise<unknown> =>
    waitAtMost(ms, Promise.all([...underWay.values()].map(({ ended }) => ended)));

  const loops = Promise.all([
    fillSlots('urgent', URGENT_SLOTS),
    fillSlots('live', LIVE_SLOTS),
    fillSlots('ordinary', concurrency),
  ]);
  return {
    standsBy: source.standsBy,
    async stop() {
      isStopping = true;
      for (const signal of Object.values(wakeSignals)) signal.notify();
      await waitAtMost(ABORT_MS, loops);
      await endedWithin(graceMs);
      for (const { stop } of underWay.values()) stop.abort();
      await endedWithin(ABORT_MS);
      await waitAtMost(ABORT_MS, Promise.allSettled([...underWay.keys()].map((taken) => taken.putOff(0))));
      await waitAtMost(
        ABORT_MS,
        source.close().catch(() => {}),
      );
    },
  };
}

/** Waits for `work`, but for no longer than `ms`. */
function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  const done = new WakeSignal();
  void work.then(() => done.notify());
  return done.wait(ms);
}
