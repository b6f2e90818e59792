import { setMaxListeners } from 'node:events';

const nothing = (): void => {};

/** Calls `listener` when `signal` aborts, at once if it has. Returns the function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (!signal) return nothing;
  if (signal.aborted) {
    listener();
    return nothing;
  }
  // One signal may serve hundreds of steps at once, which Node would report as a leak.
  setMaxListeners(0, signal);
  signal.addEventListener('abort', listener, { once: true });
  return () => signal.removeEventListener('abort', listener);
}

/** For work that cannot be told to stop: gives undefined as soon as `signal` aborts. */
export function unlessAborted<Value>(
  signal: AbortSignal | undefined,
  work: Promise<Value>,
): Promise<Value | undefined> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, () => resolve(undefined));
    void work.then(resolve, reject).then(stopListening);
  });
}
