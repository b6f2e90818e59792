/** Tells any code, however it was reached, that it is running for a rehearsal. */

import { AsyncLocalStorage } from 'node:async_hooks';
import type { Reason } from '../definitions/reason.ts';

export const REHEARSAL_HEADER = 'Ensayo-Rehearsal';
export const REHEARSAL_VARIABLE = 'ENSAYO_REHEARSAL';

interface Mark {
  /** Whether the rehearsal has replaced or left out the tool with this name and this function. */
  withholds(name: string, execute: unknown): boolean;
  warn(warning: Reason): void;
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

/** An attempt, as a tool that keeps state sees it. */
export interface AttemptLife {
  readonly isClosed: boolean;
  onClose(close: () => Promise<unknown>): void;
}

const attempts = new AsyncLocalStorage<AttemptLife>();

/** Runs a tool that answers for another. Whatever it opens belongs to `attempt`, and ends with it. */
export const standingIn = <Result>(attempt: AttemptLife, work: () => Result): Result =>
  attempts.run(attempt, work);

export const attemptOfStandIn = (): AttemptLife | undefined => attempts.getStore();
