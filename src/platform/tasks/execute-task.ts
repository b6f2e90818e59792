/** Runs one task, and then deletes it or hands it back to the queue. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Platform } from '../platform.ts';
import type { TakenTask } from './dispatch.ts';
import type { TaskHandler } from './task.ts';

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;
const STORE_RETRY_MS = 1000;

export type Handlers = Record<string, TaskHandler>;

const retryMs = (starts: number): number => Math.min(FIRST_RETRY_MS * 2 ** (starts - 1), LONGEST_RETRY_MS);

/** Never rejects. */
export async function executeTask(
  platform: Platform,
  handlers: Handlers,
  taken: TakenTask,
  signal: AbortSignal,
): Promise<void> {
  const { queue, log } = platform;

  /** Keeps the slot until the store answers, so that finished work is not done again. */
  async function untilStoreAnswers<Result>(write: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await write();
      } catch (error) {
        await sleep(STORE_RETRY_MS, undefined, { signal }).catch(() => Promise.reject(error));
      }
    }
  }

  try {
    const begun = await untilStoreAnswers(() => queue.begin(taken.taskId));
    if (!begun) return taken.finish();
    const { task, starts } = begun;
    const about = { task: task.id, kind: task.kind, subject: task.subject, starts };
    log.debug(about, 'Task started');
    try {
      const handler = handlers[task.kind];
      if (!handler) throw new Error('This worker does not know this kind of task.');
      await handler(task, platform, signal);
    } catch (error) {
      if (!signal.aborted) {
        const { origin } = await untilStoreAnswers(() => platform.workspaces.current(task.organisationId));
        const err = origin.secrets.hideIn(String(error instanceof Error ? error.stack : error));
        log.error({ ...about, err, retryMs: retryMs(starts) }, 'Task failed, and will run again');
        return await untilStoreAnswers(() => taken.putOff(retryMs(starts)));
      }
    }
    if (signal.aborted) return await taken.putOff(0);
    await untilStoreAnswers(() => queue.end(task.id));
    taken.finish();
    log.debug(about, 'Task done');
  } catch (err) {
    log.warn({ task: taken.taskId, err }, 'Could not hand a task back');
  }
}
