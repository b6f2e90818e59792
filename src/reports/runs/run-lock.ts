/**
 * Lets one process at a time write a run. A lock outlives a process that is killed, and two others must not both
 * take it over. So no lock is ever replaced: each holder makes the next in a numbered series, which only one can.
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

/** Gives the function that lets go. */
export function lockRunFile(path: string): () => void {
  const locks = [`${path}.lock1`];
  for (let lock = String(locks[0]); existsSync(lock); locks.push(lock)) {
    if (isHeld(lock)) throw busy(lock);
    lock = `${path}.lock${locks.length + 1}`;
  }
  const own = String(locks.at(-1));
  try {
    writeFileSync(own, String(process.pid), { flag: 'wx' });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? busy(own) : error;
  }
  return () => {
    for (const lock of locks.toReversed()) rmSync(lock, { force: true });
  };
}
