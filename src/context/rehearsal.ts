/** Tells any code, however it was reached, that it is running for a rehearsal. */
import { AsyncLocalStorage } from 'node:async_hooks';

export const REHEARSAL_HEADER = 'Ensayo-Rehearsal';
export const REHEARSAL_VARIABLE = 'ENSAYO_REHEARSAL';

/** Whether the rehearsal has replaced or left out the tool of this name. */
type Withholds = (tool: string) => boolean;

const current = new AsyncLocalStorage<Withholds>();

/** A rehearsal started inside another withholds what either does. */
export function rehearsing<Result>(withholds: Withholds, work: () => Result): Result {
  const outer = current.getStore();
  return current.run(outer ? (tool) => withholds(tool) || outer(tool) : withholds, work);
}

export function inRehearsal(): boolean {
  return current.getStore() !== undefined || process.env[REHEARSAL_VARIABLE] !== undefined;
}

export function isWithheld(tool: string): boolean {
  return current.getStore()?.(tool) ?? false;
}
