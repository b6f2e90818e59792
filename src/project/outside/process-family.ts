/** A child process and whatever it starts. They end together, and at the latest with this process. */
import type { ChildProcess, ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';

const IS_WINDOWS = process.platform === 'win32';
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const running = new Set<ChildProcess>();

export async function startFamily(
  program: string,
  args: string[],
  options: { cwd: string; env: NodeJS.ProcessEnv },
): Promise<ChildProcessWithoutNullStreams> {
  const { spawn } = process.getBuiltinModule('node:child_process');
  // Detached, it leads a process group of its own, which one signal ends.
  const child = spawn(program, args, { ...options, detached: !IS_WINDOWS, windowsHide: true });
  await once(child, 'spawn');
  if (running.size === 0) watchOwnEnd();
  running.add(child);
  child.once('exit', () => endFamily(child));
  return child;
}

export function endFamily(child: ChildProcess): void {
  const { pid } = child;
  if (!running.delete(child) || pid === undefined) return;
  if (running.size === 0) stopWatching();
  if (IS_WINDOWS) {
    const { spawnSync } = process.getBuiltinModule('node:child_process');
    if (child.exitCode === null)
      spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // All of them had ended already.
  }
}

function endAll(): void {
  for (const child of running) endFamily(child);
}

/** Listening to a signal stops it from ending the process, so it is sent again unless others listen too. */
function endAllAt(signal: NodeJS.Signals): void {
  endAll();
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

function watchOwnEnd(): void {
  process.on('exit', endAll);
  for (const signal of ENDING_SIGNALS) process.prependListener(signal, endAllAt);
}

function stopWatching(): void {
  process.off('exit', endAll);
  for (const signal of ENDING_SIGNALS) process.off(signal, endAllAt);
}
