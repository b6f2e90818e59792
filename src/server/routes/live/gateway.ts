/** The gateway over MCP's Streamable HTTP. It keeps no session, so any server may answer any request. */

import * as z from 'zod';
import { rpcMessageSchema } from '../../../definitions/api/answers.ts';
import { settings } from '../../../definitions/parse.ts';
import { label } from '../../../definitions/values.ts';
import type { ServedTool } from '../../../gateway/served-tools.ts';
import { endRehearsals, liveGateway, rehearsalGateway } from '../../../platform/live/gateway.ts';
import { type Route, route } from '../../route.ts';

const MCP = {
  method: 'POST' as const,
  body: z.union([rpcMessageSchema, z.array(rpcMessageSchema)]),
  responds: { description: 'As MCP has it.', types: ['application/json', 'text/event-stream'] },
};

async function answerMcp(tools: ServedTool[], request: Request, parsedBody: unknown): Promise<Response> {
  const { answerRequest } = await import('../../../gateway/http.ts');
  return answerRequest(tools, request, parsedBody);
}

export const gatewayRoutes: Route[] = [
  route({
    ...MCP,
    path: '/api/v1/mcp/live',
    summary: 'Serve the real tools over MCP',
    description: 'Those that the caller may use. A call that needs approval fails.',
    access: 'use',
    isLive: true,
    handle: async ({ platform, caller, http, body }) =>
      answerMcp(await liveGateway(platform, caller), http.req.raw, body),
  }),
  route({
    ...MCP,
    path: '/api/v1/mcp/rehearsal',
    summary: 'Serve the tools over MCP, as a rehearsal',
    description: 'Those that the caller may read. One with no simulated version is really called.',
    access: 'build',
    query: settings({
      evaluation: label.optional().describe("Serve its agent's tools, with its overrides and leave-outs."),
      strict: z.stringbool().optional().describe('Refuse if a real tool that may write would be offered.'),
      attempt: label.optional().describe('Any name. Another name starts from a clean state.'),
    }),
    async handle({ platform, server, caller, query, http, body }) {
      // Adding the same listener again has no effect.
      server.stopping.addEventListener('abort', endRehearsals);
      return answerMcp(await rehearsalGateway(platform, caller, query), http.req.raw, body);
    },
  }),
];
