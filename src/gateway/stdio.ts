/** The gateway on a pair of streams. */
import { type Readable, Transform, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep, setImmediate as tick } from 'node:timers/promises';
import { STDIO_DEFAULT_MAX_BUFFER_SIZE } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { onAbort } from '../context/abort.ts';
import { maskText, unmaskText } from '../definitions/masked-json.ts';
import { serverFactory, VALUE_KEYS } from './mcp-server.ts';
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
  const transport = new StdioServerTransport(input.pipe(masking(), { end: false }), unmasking(output));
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

function masking(): Transform {
  const decoder = new TextDecoder();
  let held = '';
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      const [first = '', ...rest] = decoder.decode(chunk, { stream: true }).split('\n');
      const lines = [held + first, ...rest];
      held = lines.pop() ?? '';
      for (const line of lines) this.push(`${maskText(VALUE_KEYS, line)}\n`);
      // The SDK refuses a line of this length, so its end is not waited for.
      if (held.length > STDIO_DEFAULT_MAX_BUFFER_SIZE) this.push(held);
      done();
    },
  });
}

/** The SDK writes one whole message at a time. */
function unmasking(output: Writable): Writable {
  const messages = new Writable({
    decodeStrings: false,
    write(message: string, _encoding, done) {
      output.write(unmaskText(message));
      done();
    },
  });
  output.on('error', (error) => messages.destroy(error));
  return messages;
}

/** One turn of the event loop lets the last request reach its tool, and another lets its answer be written. */
async function lastAnswers(underWay: ReadonlySet<Promise<unknown>>): Promise<void> {
  await tick();
  await Promise.race([Promise.allSettled(underWay), sleep(GRACE_MS)]);
  await tick();
}
