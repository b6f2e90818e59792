/** For routes whose caller waits while real tools are at work. */

import { type SSEMessage, streamSSE } from 'hono/streaming';
import { onAbort } from '../../../context/abort.ts';
import type { ProblemDetails } from '../../../definitions/api/problem.ts';
import { internalError, problemOf } from '../../problems.ts';
import type { RequestContext } from '../../route.ts';

/** Less than a stopping server gives its requests, so that there is time to store how the work ended. */
const GRACE_MS = 7000;
/** Proxies close a stream that is silent for long. */
const KEEP_ALIVE_MS = 15_000;

/** The signal aborts when the caller goes away, and a little after the server has begun to stop. */
export async function whileCallerWaits<Result>(
  { http, server }: RequestContext,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const stopped = new AbortController();
  const stopListening = onAbort(server.stopping, () => setTimeout(() => stopped.abort(), GRACE_MS).unref());
  try {
    return await work(AbortSignal.any([http.req.raw.signal, stopped.signal]));
  } finally {
    stopListening();
  }
}

/** Server-sent events. The status has been sent by the time that `work` fails, so its failure is a last event. */
export function eventStream(
  context: RequestContext,
  work: (send: (message: SSEMessage) => void, signal: AbortSignal) => Promise<void>,
  failure: (problem: ProblemDetails) => SSEMessage,
): Response {
  const { http, platform } = context;
  http.header('x-accel-buffering', 'no');
  return streamSSE(http, async (stream) => {
    let written: Promise<unknown> = Promise.resolve();
    function send(message: SSEMessage): void {
      written = written.then(() => stream.writeSSE(message));
    }
    const keepAlive = setInterval(() => stream.write(':\n\n'), KEEP_ALIVE_MS);
    await whileCallerWaits(context, (signal) => work(send, signal)).catch((error: unknown) => {
      const problem = problemOf(error);
      const request = http.get('requestId');
      if (!problem) platform.log.error({ err: error, request }, 'A stream failed');
      send(failure(problem ?? internalError(request)));
    });
    clearInterval(keepAlive);
    await written;
  });
}
