/** Keeps a number of slots full of tasks, in each lane. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '../../definitions/errors.ts';
import type { Platform } from '../platform.ts';
import { Bell } from './bell.ts';
import { carryOut, type Handlers } from './carry-out.ts';
import type { TakenTask } from './dispatch.ts';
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
  /** It found another at work on its embedded store, and takes over when that one ends. */
  standsBy: boolean;
  /** Takes no more tasks, and hands back those that do not end soon. */
  stop(): Promise<void>;
}

export async function startWorker(
  platform: Platform,
  { concurrency, handlers, graceMs = GRACE_MS }: WorkerSettings,
): Promise<Worker> {
  const bells = { urgent: new Bell(), live: new Bell(), ordinary: new Bell() };
  const feed = await platform.queue.dispatch.open((lane) => bells[lane].ring());
  const underWay = new Map<TakenTask, { stop: AbortController; ended: Promise<void> }>();
  let isStopping = false;
  let isCutOff = false;

  /** Every task starts from this loop, so none inherits another's context, such as the mark of a rehearsal. */
  async function keepFull(lane: Lane, slots: number): Promise<void> {
    let free = slots;
    while (!isStopping) {
      for (const taken of free > 0 ? await take(lane, free) : []) {
        free--;
        const stop = new AbortController();
        const ended = carryOut(platform, handlers, taken, stop.signal).then(() => {
          underWay.delete(taken);
          free++;
          bells[lane].ring();
        });
        underWay.set(taken, { stop, ended });
      }
      await bells[lane].wait(feed.idleMs[lane]);
      // SQLite answers without a turn of the event loop, so a line of quick tasks would keep requests waiting.
      await nextTurn();
    }
  }

  async function take(lane: Lane, most: number): Promise<TakenTask[]> {
    try {
      const tasks = await feed.take(lane, most);
      if (isCutOff) platform.log.info('The worker has reached the store again');
      isCutOff = false;
      return tasks;
    } catch (error) {
      if (!isCutOff) platform.log.warn({ reason: messageOf(error) }, 'The worker cannot reach the store');
      isCutOff = true;
      return [];
    }
  }

  const endedWithin = (ms: number): Promise<unknown> =>
    within(ms, Promise.all([...underWay.values()].map(({ ended }) => ended)));

  const loops = Promise.all([
    keepFull('urgent', URGENT_SLOTS),
    keepFull('live', LIVE_SLOTS),
    keepFull('ordinary', concurrency),
  ]);
  return {
    standsBy: feed.standsBy,
    async stop() {
      isStopping = true;
      for (const bell of Object.values(bells)) bell.ring();
      await within(ABORT_MS, loops);
      await endedWithin(graceMs);
      for (const { stop } of underWay.values()) stop.abort();
      await endedWithin(ABORT_MS);
      await within(ABORT_MS, Promise.allSettled([...underWay.keys()].map((taken) => taken.putOff(0))));
      await within(
        ABORT_MS,
        feed.close().catch(() => {}),
      );
    },
  };
}

function within(ms: number, work: Promise<unknown>): Promise<void> {
  const bell = new Bell();
  void work.then(() => bell.ring());
  return bell.wait(ms);
}
