import { sqlLimits } from '../../definitions/sql.ts';

const queues = new Map<string, { running: number; waiting: (() => void)[] }>();

/** Keeps a burst of calls from using up a server's connections, or this machine's processes. */
export async function inTurn<Result>(
  server: string,
  work: () => Promise<Result>,
  atOnce: number = sqlLimits.atOnce,
): Promise<Result> {
  const queue = queues.get(server) ?? { running: 0, waiting: [] };
  queues.set(server, queue);
  if (queue.running < atOnce) queue.running++;
  else await new Promise<void>((start) => queue.waiting.push(start));
  try {
    return await work();
  } finally {
    const next = queue.waiting.shift();
    if (next) next();
    else if (--queue.running === 0) queues.delete(server);
  }
}
