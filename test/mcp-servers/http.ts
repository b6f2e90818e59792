/** MCP servers on loopback: the official SDK's of both generations, and one written by hand. */
import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { McpServer as OlderServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { httpServer, sendJson } from '../servers.ts';
import { withShopTools } from './shop.mjs';

const INFO = { name: 'shop', version: '1' };

async function serve(answer) {
  const server = await httpServer((request, response) => {
    request.message = request.body ? JSON.parse(request.body) : {};
    return answer(request, response);
  });
  const heard = (method) => server.requests.filter(({ message }) => message.method === method);
  return { ...server, url: `${server.url}/mcp`, heard };
}

export function newerServer(addTools = withShopTools) {
  const state = { count: 0 };
  const handler = createMcpHandler(() => addTools(new McpServer(INFO), state), { legacy: 'reject' });
  return serve(async ({ method, url, headers, body }, response) => {
    const request = new Request(`http://${headers.host}${url}`, { method, headers, body: body || undefined });
    const answer = await handler.fetch(request);
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    if (answer.body) Readable.fromWeb(answer.body).pipe(response);
    else response.end();
  });
}

/** Each session has a count of its own. `sessions.clear()` makes them all expire. */
export async function olderServer({ expiredStatus = 404, enableJsonResponse = false } = {}) {
  const sessions = new Map();
  const server = await serve(async ({ headers, message }, response) => {
    const id = headers['mcp-session-id'];
    if (id && !sessions.has(id)) return sendJson(response, { error: 'No such session' }, expiredStatus);
    const transport =
      sessions.get(id) ??
      new StreamableHTTPServerTransport({
        enableJsonResponse,
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (newId) => sessions.set(newId, transport),
        onsessionclosed: (oldId) => sessions.delete(oldId),
      });
    if (!id) await withShopTools(new OlderServer(INFO)).connect(transport);
    await transport.handleRequest(response.req, response, message);
  });
  return { ...server, sessions };
}

export const tool = (name, more = {}) => ({ name, inputSchema: { type: 'object' }, ...more });
export const textResult = (text) => ({ content: [{ type: 'text', text }] });

/**
 * A server of the older generation with one tool, `act`. Each of `methods` gives a result, or writes the
 * response itself and gives nothing. `gate` sees every request first, and returns true if it has answered.
 */
export function handWritten(methods = {}, gate = () => false) {
  const all = {
    initialize(_request, response) {
      response.setHeader('mcp-session-id', randomUUID());
      return { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: INFO };
    },
    'tools/list': () => ({ tools: [tool('act')] }),
    'tools/call': () => textResult('done'),
    ...methods,
  };
  return serve((request, response) => {
    const { id, method } = request.message;
    if (gate(request, response)) return;
    if (id === undefined) return response.writeHead(202).end();
    if (!all[method]) return response.writeHead(400).end();
    const result = all[method](request, response);
    if (result) sendJson(response, { jsonrpc: '2.0', id, result });
  });
}
