/** The gateway over HTTP. */

import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import {
  createMcpHandler,
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  type McpHttpHandler,
  originValidationResponse,
  readRequestBody,
} from '@modelcontextprotocol/server';
import { REHEARSAL_HEADER } from '../context/rehearsal.ts';
import { EnsayoError, messageOf } from '../definitions/errors.ts';
import { parseJson, writeJson } from '../definitions/json.ts';
import { maskText } from '../definitions/masked-json.ts';
import { unmaskingBody } from '../network/masked-body.ts';
import { serverFactory, VALUE_KEYS } from './mcp-server.ts';
import type { ServedTool } from './served-tools.ts';

const LOOPBACK = '127.0.0.1';
/** The first of JSON-RPC's codes for a server's own errors. */
const SERVER_ERROR = -32000;

export interface HttpSettings {
  /** 0 picks a free one. */
  port: number;
  /** Part of its address, so that only those who are told the address can call it. */
  key: string;
  /** The tools are real, so a request from a rehearsal is refused. */
  isLive: boolean;
}

export interface HttpGateway {
  url: string;
  /** Drops every connection, which stops the calls that are under way. */
  close(): Promise<void>;
}

const pathFor = (key: string): string => `/${key}/mcp`;
const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** On loopback, to whoever knows the address. */
export async function serveOverHttp(
  tools: readonly ServedTool[],
  settings: HttpSettings,
): Promise<HttpGateway> {
  const { port, key } = settings;
  const handler = createMcpHandler(serverFactory(tools));
  const answer = (request: Request): Response | Promise<Response> =>
    checkCaller(request, settings) ?? answerExactly(handler, request);
  // By default the adapter replaces the program's global Request and Response.
  const server = createServer(getRequestListener(answer, { overrideGlobalObjects: false }));
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    throw new EnsayoError(
      'cannot_listen',
      `The gateway cannot listen on port ${port}: ${messageOf(error)}. Choose another, or 0 for a free one.`,
    );
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${pathFor(key)}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await Promise.all([closed, handler.close()]);
    },
  };
}

/** For a server that checks its callers itself, serves each their own tools, and has read the body already. */
export const answerRequest = (
  tools: readonly ServedTool[],
  request: Request,
  parsedBody: unknown,
): Promise<Response> => answerExactly(createMcpHandler(serverFactory(tools)), request, parsedBody);

/** Host and Origin are checked so that a web page cannot call the tools through its visitor's browser. */
function checkCaller(request: Request, { key, isLive }: HttpSettings): Response | undefined {
  const foreign =
    hostHeaderValidationResponse(request, localhostAllowedHostnames()) ??
    originValidationResponse(request, localhostAllowedOrigins());
  if (foreign) return foreign;
  const path = new URL(request.url).pathname.replace(/(?<=.)\/$/, '');
  if (!timingSafeEqual(digestOf(path), digestOf(pathFor(key))))
    return refusal(
      404,
      'There is no gateway at this address. Use the whole address that it was given, with its key.',
    );
  if (!isLive || !request.headers.has(REHEARSAL_HEADER)) return undefined;
  return refusal(
    403,
    `This gateway calls real tools, so it refuses a request from a rehearsal (it has the header ${REHEARSAL_HEADER}).`,
  );
}

const refusal = (status: number, message: string): Response =>
  Response.json({ jsonrpc: '2.0', id: null, error: { code: SERVER_ERROR, message } }, { status });

/** Keeps the SDK from changing any value: see `masked-json.ts`. `body` is for a caller that has read it already. */
async function answerExactly(handler: McpHttpHandler, request: Request, body?: unknown): Promise<Response> {
  const text = body === undefined ? await textOf(request) : writeJson(body);
  const parsedBody = parseJson(maskText(VALUE_KEYS, text));
  const response = await handler.fetch(request, { parsedBody });
  return new Response(response.body?.pipeThrough(unmaskingBody()), response);
}

/** Empty for a body that is too large or breaks off. The SDK then reads it too, and says what is wrong. */
async function textOf(request: Request): Promise<string> {
  const body = await readRequestBody(request.clone()).catch(() => undefined);
  return body && !body.tooLarge ? body.text : '';
}
