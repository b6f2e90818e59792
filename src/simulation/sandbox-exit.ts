/** A sandbox is dropped even when the process is told to end in the middle of an attempt. */
import { keepOpen } from '../context/resources.ts';

type Drop = () => Promise<void>;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const pending = new Set<Drop>();
let exiting = false;

export const isExiting = (): boolean => exiting;

/** Gives a function that calls `drop`, once however often it is called. It is called before an exit too. */
export function beforeExit(drop: Drop): Drop {
  let dropping: Promise<void> | undefined;
  const dropOnce: Drop = () =>
    (dropping ??= drop().finally(() => {
      forget();
      pending.delete(dropOnce);
      listen();
    }));
  const forget = keepOpen(dropOnce);
  pending.add(dropOnce);
  listen();
  return dropOnce;
}

/** The listener runs first and removes itself, so that it and the program's own listeners count each other correctly. */
function listen(): void {
  for (const signal of SIGNALS) {
    const isListening = process.listeners(signal).includes(onSignal);
    if (pending.size === 0) process.off(signal, onSignal);
    else if (!isListening && !exiting) process.prependOnceListener(signal, onSignal);
  }
}

/** A program with its own listener decides whether to exit. Otherwise the sandboxes are dropped, and the signal is sent again. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 0) {
    setImmediate(listen);
    return;
  }
  exiting = true;
  void Promise.allSettled([...pending].map((drop) => drop())).then(() => process.kill(process.pid, signal));
}
