/** What each kind of database has to do, and what they share in doing it. */

import { onAbort } from '../../context/abort.ts';
import { keepOpen } from '../../context/resources.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import { asSentence, causeOf } from '../../definitions/failures.ts';
import type { Json } from '../../definitions/json.ts';
import { type Reason, reason, sentences } from '../../definitions/reason.ts';
import type { Destination } from './destination.ts';
import type { Rows } from './rows.ts';
import { certificateAdvice } from './tls.ts';

export interface Query {
  sql: string;
  values: Json[];
  readOnly: boolean;
  maxRows: number;
  timeoutMs: number;
}

/**
 * Runs one statement in a transaction and on a connection of its own, so that nothing which it sets can reach
 * another call. An abort stops the statement in the database.
 */
export type Engine = (destination: Destination, query: Query, signal: AbortSignal) => Promise<Rows>;

/** A server is given the limit too, a little later, in case this process is gone by then. */
export const serverLimitMs = ({ timeoutMs }: Query): number => Math.min(timeoutMs + 500, 2 ** 31 - 1);

export function unreachable(what: Reason, error: unknown): EnsayoError {
  const message = reason('text.labelled', { parts: [what, asSentence(causeOf(error))] });
  return new EnsayoError('unreachable', sentences(message, certificateAdvice(error)));
}

export const ignore = (): void => {};

/** Calls `stop` if `signal` aborts during `work`. A command does not exit before `stop` has finished. */
export async function withStopOnAbort<Result>(
  signal: AbortSignal,
  stop: () => Promise<unknown>,
  work: () => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  let stopping: Promise<unknown> | undefined;
  const stopOnce = (): Promise<unknown> => (stopping ??= stop().catch(ignore));
  const forget = keepOpen(stopOnce);
  const stopListening = onAbort(signal, stopOnce);
  try {
    return await work();
  } finally {
    stopListening();
    await stopping;
    forget();
  }
}
