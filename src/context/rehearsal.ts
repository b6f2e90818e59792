/** Tells any code, however it was reached, that it is running for a rehearsal. */
import { AsyncLocalStorage } from 'node:async_hooks';

export const REHEARSAL_HEADER = 'Ensayo-Rehearsal';
export const REHEARSAL_VARIABLE = 'ENSAYO_REHEARSAL';

interface Mark {
  /** Whether the rehearsal has replaced or left out the tool with this name and this function. */
  withholds(name: string, execute: unknown): boolean;
  warn(message: string): void;
}

/** Innermost last: a rehearsal started inside another withholds what either does. */
const marks = new AsyncLocalStorage<Mark[]>();

export function rehearsing<Result>(mark: Mark, work: () => Result): Result {
  return marks.run([...currentRehearsals(), mark], work);
}

export const currentRehearsals = (): readonly Mark[] => marks.getStore() ?? [];

export function inRehearsal(): boolean {
  return marks.getStore() !== undefined || process.env[REHEARSAL_VARIABLE] !== undefined;
}
