import type { IncomingMessage } from 'node:http';
import { httpUrl, type OutgoingRequest, send } from './request.ts';
import { unpacked } from './unpack.ts';

const HAS_NO_BODY = new Set([204, 205, 304]);
/** Enough for a short body that nobody reads to reach its end, and free its connection. */
const CHUNKS_READ_AHEAD = 16;

/**
 * `fetch`, for libraries that want one, so that their requests too go through `send`. It follows no redirect,
 * and takes only a body of text.
 */
export async function sendAsFetch(
  resource: string | URL | Request,
  options: RequestInit,
  { guard, newConnection }: Pick<OutgoingRequest, 'guard' | 'newConnection'>,
): Promise<Response> {
  const request = new Request(resource, { ...options, signal: null });
  const url = httpUrl(request.url);
  if (!url) throw new TypeError('The address must start with http:// or https://.');
  const response = await send({
    url,
    method: request.method,
    headers: Object.fromEntries(request.headers),
    body: request.body ? await request.text() : undefined,
    signal: options.signal ?? undefined,
    guard,
    newConnection,
  });
  const { statusCode: status = 0, headersDistinct } = response;
  const headers = Object.entries(headersDistinct).flatMap(([name, values = []]) =>
    values.map((value): [string, string] => [name, value]),
  );
  if (HAS_NO_BODY.has(status)) response.resume();
  const body = HAS_NO_BODY.has(status) ? null : bodyOf(response);
  return new Response(body, { status, statusText: response.statusMessage, headers });
}

/** Node's `Readable.toWeb` throws an uncaught error if it is cancelled while data is waiting. */
function bodyOf(response: IncomingMessage): ReadableStream<Uint8Array> {
  const chunks = unpacked(response)[Symbol.asyncIterator]();
  return new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: () => void response.destroy(),
    },
    { highWaterMark: CHUNKS_READ_AHEAD },
  );
}
