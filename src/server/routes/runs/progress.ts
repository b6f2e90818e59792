/** Progress as server-sent events. It is read from the store, so any server can report on any worker's run. */

import { setTimeout as sleep } from 'node:timers/promises';
import { streamSSE } from 'hono/streaming';
import type { RunStatus } from '../../../definitions/api/runs.ts';
import { EnsayoError } from '../../../definitions/errors.ts';
import { writeJson } from '../../../definitions/json.ts';
import { type Caller, may } from '../../../platform/access/roles.ts';
import { isActive } from '../../../platform/runs/run.ts';
import { callerOf } from '../../authenticate.ts';
import type { RequestContext } from '../../route.ts';

const POLL_MS = 500;
/** Proxies close a connection that is silent for long. */
const LONGEST_SILENCE_MS = 15_000;

type State = { status: RunStatus };

export async function progressStream(
  request: RequestContext & { caller: Caller },
  read: (caller: Caller) => Promise<State>,
): Promise<Response> {
  const { http, server, caller } = request;
  let state = await read(caller);

  /** Undefined once the caller's access has ended, or what they follow is gone. */
  async function readAgain(): Promise<State | undefined> {
    try {
      const current = await callerOf(request);
      return current && may(current, 'see') ? await read(current) : undefined;
    } catch (error) {
      // While the store is down there is nothing new to tell.
      return error instanceof EnsayoError ? undefined : state;
    }
  }

  http.header('x-accel-buffering', 'no');
  return streamSSE(http, async (stream) => {
    let sent = '';
    let sentAt = 0;
    while (isActive(state)) {
      const data = writeJson(state);
      if (data !== sent || Date.now() - sentAt > LONGEST_SILENCE_MS) {
        await stream.writeSSE({ event: 'progress', data });
        sent = data;
        sentAt = Date.now();
      }
      await sleep(POLL_MS);
      const next = stream.aborted || server.stopping.aborted ? undefined : await readAgain();
      if (!next) return;
      state = next;
    }
    await stream.writeSSE({ event: 'end', data: writeJson(state) });
  });
}
