import { sqlLimits } from '../../definitions/sql.ts';

const queues = new Map<string, { running: number; waiting: (() => void)[] }>();

/** Runs at most `atOnce` pieces of work with one `key` at a time, so that a burst cannot use up connections or processes. */
export async function queued<Result>(
  key: string,
  work: () => Promise<Result>,
  atOnce: number = sqlLimits.atOnce,
): Promise<Result> {
  const queue = queues.get(key) ?? { running: 0, waiting: [] };
  queues.set(key, queue);
  if (queue.running < atOnce) queue.running++;
  else await new Promise<void>((start) => queue.waiting.push(start));
  try {
    return await work();
  } finally {
    const next = queue.waiting.shift();
    if (next) next();
    else if (--queue.running === 0) queues.delete(key);
  }
}
