/** `ensayo worker`, and what `ensayo serve` shares with it. */
import { keepOpen } from '../../context/resources.ts';
import { readHost } from '../../network/host.ts';
import type { Platform } from '../../platform/platform.ts';
import { keepRunsFor } from '../../platform/runs/retention.ts';
import type { Holder } from '../../platform/tasks/folder-lock.ts';
import { HANDLERS } from '../../platform/tasks/handlers.ts';
import { CHORES, runHousekeeping } from '../../platform/tasks/housekeeping.ts';
import { startWorker, type Worker } from '../../platform/tasks/worker.ts';
import { programSecrets } from '../../project/origin.ts';
import { type Handler, usageError } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { refuseInRehearsal } from '../open.ts';
import { openStore, type StoreFlags } from './store.ts';

const STANDING_BY =
  'Another process works on this embedded store, so this worker waits to take over from it. ' +
  'Several workers at once need PostgreSQL (--database).';

export interface WorkFlags extends StoreFlags {
  allowHost?: string[];
  concurrency: number;
  keepRuns?: number;
}

export const handler: Handler<WorkFlags> = async ({ options, terminal }) => {
  refuseInRehearsal();
  const hosts = options.allowHost && hostsIn(options.allowHost);
  const stopped = stopSignal();
  const platform = await openStore(options);
  logUncaughtErrors(platform);
  if (hosts) await platform.workspaces.allowHosts(hosts);
  const work = await startWork(platform, options);

  const { concurrency } = options;
  platform.log.info({ concurrency, store: platform.kind }, 'Working');
  terminal.printJsonOr({ concurrency, standsBy: work.standsBy }, 'Ensayo worker is ready');

  platform.log.info({ signal: await stopped }, 'Stopping');
  await work.stop();
};

/** Refuses an embedded store on which another server, or worker, is at work. Call it before changing anything. */
export async function takeStore(
  { place }: Pick<Platform, 'place'>,
  holder: Holder = 'server',
): Promise<void> {
  if (place.kind !== 'sqlite') return;
  const unlock = (await import('../../platform/tasks/folder-lock.ts')).lockFolder(place.folder, holder);
  keepOpen(async () => unlock());
}

export async function startWork(platform: Platform, { concurrency, keepRuns }: WorkFlags): Promise<Worker> {
  const tasks = await startWorker(platform, { concurrency, handlers: HANDLERS });
  if (tasks.standsBy) platform.log.warn(STANDING_BY);
  const stopping = new AbortController();
  void runHousekeeping(platform, stopping.signal, {
    ...CHORES,
    ...(keepRuns && { 'old runs': keepRunsFor(keepRuns) }),
  });
  return {
    standsBy: tasks.standsBy,
    stop() {
      stopping.abort();
      return tasks.stop();
    },
  };
}

/** Reads the values of --allow-host. */
export const hostsIn = (given: string[]): string[] => given.flatMap((text) => text.split(',')).map(hostIn);

function hostIn(text: string): string {
  const host = readHost(text.trim());
  if (host) return host;
  throw usageError(`--allow-host takes a host name or an address, with no port or path: not "${text}".`);
}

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
