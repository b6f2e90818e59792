/** What a server or a worker does with the signals and stray errors of its process. */
import type { Platform } from '../../platform/platform.ts';
import { programSecrets } from '../../project/origin.ts';
import { EXIT } from '../exit-codes.ts';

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

/** Logs the faults that belong to no request or task, such as a promise that an operator's tool never awaited. */
export function logUncaughtErrors({ log, workspaces }: Platform): void {
  const shown = (fault: unknown): string =>
    workspaces.hideSecretsIn(programSecrets.hideIn(String(fault instanceof Error ? fault.stack : fault)));
  process.on('unhandledRejection', (reason) =>
    log.error({ err: shown(reason) }, 'A promise failed unheeded'),
  );
  // The process may be in a broken state, so it exits. Unfinished work is taken up at the next start.
  process.on('uncaughtException', (error) => {
    log.error({ err: shown(error) }, 'Stopping after a fault that nothing caught');
    process.exit(EXIT.errored);
  });
  process.removeAllListeners('warning');
  process.on('warning', ({ message }) => log.warn({ reason: shown(message) }, 'Node gave a warning'));
}
