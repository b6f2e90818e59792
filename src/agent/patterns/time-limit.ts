/** A limit on work that never gives way to the event loop, and that no timer could stop. */
import { type Context, createContext, Script } from 'node:vm';

let runner: { script: Script; context: Context } | undefined;

/**
 * Gives undefined when `work` runs out of time. If the machine was too busy to give it half of that time, it is
 * begun again, so it must do no harm to repeat it.
 */
export function withinTime<Result>(limitMs: number, work: () => Result): Result | undefined {
  runner ??= { script: new Script('work()'), context: createContext() };
  const { script, context } = runner;
  const start = process.cpuUsage();
  for (let usedMs = 0; usedMs < limitMs / 2; usedMs = millisecondsOf(process.cpuUsage(start))) {
    try {
      context.work = work;
      return script.runInContext(context, { timeout: limitMs });
    } catch (error) {
      if ((error as NodeJS.ErrnoException | undefined)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    } finally {
      context.work = undefined;
    }
  }
  return undefined;
}

const millisecondsOf = ({ user, system }: NodeJS.CpuUsage): number => (user + system) / 1000;
