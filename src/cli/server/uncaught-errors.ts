/** Faults that belong to no request or task, such as a promise that a tool of the operator's never awaited. */
import type { Platform } from '../../platform/platform.ts';
import { programSecrets } from '../../project/origin.ts';
import { EXIT } from '../exit-codes.ts';

/** From here on, each is a line of the log like any other. */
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
