import { keepOpen } from '../../context/resources.ts';
import type { Platform } from '../../platform/platform.ts';
import { HANDLERS } from '../../platform/tasks/handlers.ts';
import { keepHouse } from '../../platform/tasks/housekeeping.ts';
import { startWorker, type Worker } from '../../platform/tasks/worker.ts';

export interface WorkFlags {
  concurrency: number;
}

/** Refuses an embedded store on which another server is at work. Call it before changing anything. */
export async function takeStore({ place }: Platform): Promise<void> {
  if (place.kind !== 'sqlite') return;
  const unlock = (await import('../../platform/tasks/folder-lock.ts')).lockFolder(place.folder);
  keepOpen(async () => unlock());
}

export async function startWork(platform: Platform, { concurrency }: WorkFlags): Promise<Worker> {
  const tasks = await startWorker(platform, { concurrency, handlers: HANDLERS });
  const stopping = new AbortController();
  void keepHouse(platform, stopping.signal);
  return {
    stop() {
      stopping.abort();
      return tasks.stop();
    },
  };
}
