/**
 * Lets one process at a time write a run. A lock outlives a process that is killed, and two others must not both
 * take it over. So no lock is ever replaced: a process creates the next numbered lock file, and only one can succeed.
 */
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { EnsayoError } from '../../definitions/errors.ts';

/** A lock is empty between being made and being written, and for good if its maker was killed just then. */
const WRITING_MS = 1000;

function isHeld(lock: string): boolean {
  const pid = Number(readFileSync(lock, 'utf8'));
  if (!pid) return Date.now() - statSync(lock).mtimeMs < WRITING_MS;
  try {
    // In a container, the next process often has the same id as the last.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

const busy = (lock: string): EnsayoError =>
  new EnsayoError(
    'run_in_progress',
    `Another process is working on this run. Wait for it, or stop it. If there is none, delete ${lock}.`,
  );

/** Returns a function that releases the lock. */
export function lockRunFile(path: string): () => void {
  const lockAt = (number: number): string => `${path}.lock${number}`;
  let own = 1;
  for (; existsSync(lockAt(own)); own++) if (isHeld(lockAt(own))) throw busy(lockAt(own));
  try {
    writeFileSync(lockAt(own), String(process.pid), { flag: 'wx' });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? busy(lockAt(own)) : error;
  }
  return () => {
    for (let number = own; number > 0; number--) rmSync(lockAt(number), { force: true });
  };
}
