/** The SDK's HTTP handler, made to keep every value as it is. See `masked-json.ts`. */
import { createMcpHandler, readRequestBody } from '@modelcontextprotocol/server';
import { parseJson, writeJson } from '../definitions/json.ts';
import { maskText } from '../definitions/masked-json.ts';
import { unmaskingBody } from '../network/masked-body.ts';
import { serverFactory, VALUE_KEYS } from './mcp-server.ts';
import type { ServedTool } from './served-tools.ts';

export interface Handler {
  /** `body` is for a caller that has read it already. */
  fetch(request: Request, body?: unknown): Promise<Response>;
  close(): Promise<void>;
}

export function exactHandler(tools: readonly ServedTool[]): Handler {
  const handler = createMcpHandler(serverFactory(tools));
  return {
    async fetch(request, body) {
      const text = body === undefined ? await textOf(request) : writeJson(body);
      const parsedBody = parseJson(maskText(VALUE_KEYS, text));
      const response = await handler.fetch(request, { parsedBody });
      return new Response(response.body?.pipeThrough(unmaskingBody()), response);
    },
    close: () => handler.close(),
  };
}

/** Empty for a body that is too large or breaks off. The SDK then reads it too, and says what is wrong. */
async function textOf(request: Request): Promise<string> {
  const body = await readRequestBody(request.clone()).catch(() => undefined);
  return body && !body.tooLarge ? body.text : '';
}
