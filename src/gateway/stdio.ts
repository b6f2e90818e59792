/** The gateway on a pair of streams. */
import { PassThrough, type Readable, type Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep, setImmediate as tick } from 'node:timers/promises';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { onAbort } from '../context/abort.ts';
import { serverFactory } from './mcp-server.ts';
import type { ServedTool } from './served-tools.ts';

/** How long the calls that are under way when the input ends are given to finish. */
const GRACE_MS = 5000;

export interface StdioSettings {
  input: Readable;
  output: Writable;
  signal: AbortSignal;
  onError(error: Error): void;
}

/** Resolves once the input has ended or `signal` has aborted. */
export async function serveOnStdio(tools: readonly ServedTool[], settings: StdioSettings): Promise<void> {
  const { input, output, signal, onError } = settings;
  const underWay = new Set<Promise<unknown>>();
  const watched = tools.map(
    (tool): ServedTool => ({
      ...tool,
      call(...given) {
        const call = tool.call(...given);
        underWay.add(call);
        return call.finally(() => underWay.delete(call));
      },
    }),
  );

  // The SDK drops what is under way as soon as its input ends, so it is not told of that end.
  const transport = new StdioServerTransport(input.pipe(new PassThrough(), { end: false }), output);
  const handle = serveStdio(serverFactory(watched), { transport, onerror: onError });
  await new Promise<void>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
    onAbort(signal, resolve);
    finished(input, { writable: false })
      .then(() => lastAnswers(underWay))
      .then(resolve, () => resolve());
  });
  await handle.close();
}

/** One turn of the event loop lets the last request reach its tool, and another lets its answer be written. */
async function lastAnswers(underWay: ReadonlySet<Promise<unknown>>): Promise<void> {
  await tick();
  await Promise.race([Promise.allSettled(underWay), sleep(GRACE_MS)]);
  await tick();
}
