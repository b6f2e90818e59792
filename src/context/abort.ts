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
