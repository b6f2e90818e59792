/** A request that is too slow, has too many headers or is not HTTP never reaches a route, so it is refused here. */

import { createServer, type Server, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { ProblemDetails } from '../definitions/api/problem.ts';
import { writeJson } from '../definitions/json.ts';
import { reason } from '../definitions/reason.ts';
import { problemDetails } from './problems.ts';

const HEADER_BYTES = 16 * 1024;
const HEADERS_MS = 20_000;
const REQUEST_MS = 300_000;
const CHECK_MS = 2000;
/** Longer than the usual proxies keep a connection, so that none is closed just as they use it. */
const KEEP_ALIVE_MS = 75_000;

const TYPE = 'application/problem+json';

const MALFORMED = problemDetails(400, 'malformed', reason('requests.malformed'));

const BY_CODE: Record<string, ProblemDetails> = {
  HPE_HEADER_OVERFLOW: problemDetails(
    431,
    'too_large',
    reason('requests.headersTooLarge', { size: HEADER_BYTES / 1024 }),
  ),
  ERR_HTTP_REQUEST_TIMEOUT: problemDetails(
    408,
    'too_slow',
    reason('requests.tooSlow', { headerSeconds: HEADERS_MS / 1000, requestSeconds: REQUEST_MS / 1000 }),
  ),
};

export const refuseMalformed = (): Response =>
  new Response(writeJson(MALFORMED), { status: 400, headers: { 'content-type': TYPE } });

export function createStrictServer(): Server {
  const latest = new WeakMap<Duplex, ServerResponse>();
  return createServer({
    maxHeaderSize: HEADER_BYTES,
    headersTimeout: HEADERS_MS,
    requestTimeout: REQUEST_MS,
    connectionsCheckingInterval: CHECK_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
    // The adapter refuses such a request itself.
    requireHostHeader: false,
  })
    .on('request', ({ socket }, response) => latest.set(socket, response))
    .on('clientError', (error, socket) => {
      const response = latest.get(socket);
      refuseConnection(error, socket, response?.headersSent === true && !response.writableFinished);
    });
}

/** `isAnswering`: a response has begun on this connection, and nothing may be written into it. */
function refuseConnection(error: NodeJS.ErrnoException, socket: Duplex, isAnswering: boolean): void {
  if (socket.writable && !isAnswering) {
    const problem = BY_CODE[error.code ?? ''] ?? MALFORMED;
    const body = writeJson(problem);
    const head = [
      `HTTP/1.1 ${problem.status} ${problem.title}`,
      `Content-Type: ${TYPE}`,
      `Content-Length: ${Buffer.byteLength(body)}`,
      'Connection: close',
    ];
    socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  }
  socket.destroy();
}
