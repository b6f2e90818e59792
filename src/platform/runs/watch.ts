/** Tells a worker when any process has stopped a run. The worker's batches of one run share one poll of the store. */
import type { Db } from '../store/tables.ts';
import { findRun, isStillIn, type Round } from './run.ts';

const POLL_MS = 400;

interface Watch {
  listeners: Set<() => void>;
  timer: NodeJS.Timeout;
}

const watches = new Map<string, Watch>();

/** Returns the function that stops listening. */
export function onRunStopped(db: Db, round: Round, listener: () => void): () => void {
  const key = `${round.id} ${round.round}`;
  const watch = watches.get(key) ?? startWatch(db, round);
  watches.set(key, watch);
  watch.listeners.add(listener);
  return () => {
    watch.listeners.delete(listener);
    if (watch.listeners.size > 0) return;
    clearInterval(watch.timer);
    watches.delete(key);
  };
}

function startWatch(db: Db, round: Round): Watch {
  const listeners = new Set<() => void>();
  let isAsking = false;
  async function ask(): Promise<void> {
    if (isAsking) return;
    isAsking = true;
    // If the store is down, the run goes on.
    const goesOn = await findRun(db, round.id).then(
      (run) => isStillIn(run, round),
      () => true,
    );
    isAsking = false;
    if (!goesOn) for (const listener of listeners) listener();
  }
  return { listeners, timer: setInterval(ask, POLL_MS).unref() };
}
