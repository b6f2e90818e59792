const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Resolves at the first signal to stop. A second one ends the process at once. */
export function stopSignal(): Promise<string> {
  return new Promise((resolve) => {
    function stop(signal: string): void {
      for (const each of SIGNALS) process.off(each, stop);
      resolve(signal);
    }
    for (const each of SIGNALS) process.on(each, stop);
  });
}
