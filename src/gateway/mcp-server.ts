/** What the gateway says in MCP. The SDK speaks it in both generations. */

import {
  type CallToolResult,
  type Tool as ListedTool,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from '@modelcontextprotocol/server';
import manifest from '../../package.json' with { type: 'json' };
import { parametersOf } from '../agent/model.ts';
import { messageOf } from '../definitions/errors.ts';
import { asText, isObject, type Json, mapValues, nestsDeeperThan } from '../definitions/json.ts';
import { objectIn } from '../definitions/json-parts.ts';
import { limits } from '../definitions/limits.ts';
import { mask, unmask } from '../definitions/masked-json.ts';
import { noSuchName } from '../definitions/names.ts';
import { english } from '../definitions/reason.ts';
import { SCRIPTED_LABEL, SIMULATED_LABEL } from '../definitions/records.ts';
import type { ServedCall, ServedTool } from './served-tools.ts';

/** What a client sends under these keys is masked before the SDK reads it, so that it arrives unchanged. */
export const VALUE_KEYS = ['arguments', 'id', 'requestId'];

/** The SDK wants a new server for each connection or request. They all share `tools`. */
export function serverFactory(tools: readonly ServedTool[]): () => Server {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));

  async function call(name: string, given: Json, signal: AbortSignal): Promise<CallToolResult> {
    const tool = byName.get(name);
    if (!tool) {
      const message = english(noSuchName('tool', name, byName.keys()));
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    if (nestsDeeperThan(given, limits.nesting))
      return errorResult(`The input of "${name}" is nested more than ${limits.nesting} levels deep.`);
    return tool.call(unmask(given), signal).then(resultOf, (error: unknown) => errorResult(messageOf(error)));
  }

  return () => {
    const server = new Server({ name: 'ensayo', version: manifest.version }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', () => ({ tools: mask(tools.map(listed)) }));
    server.setRequestHandler('tools/call', ({ params }, { mcpReq }) =>
      call(params.name, (params.arguments ?? {}) as Json, mcpReq.signal),
    );
    return server;
  };
}

/** No output schema is listed: a client would refuse a simulated answer that does not fit it. */
function listed(tool: ServedTool): ListedTool {
  const schema = parametersOf(tool);
  // Clients of the older generation refuse the whole list if one argument's schema is `true` or `false`.
  const properties = mapValues(objectIn(schema.properties), (property) =>
    typeof property === 'boolean' ? { ...(!property && { not: {} }) } : property,
  );
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: {
      ...(tool.dialect && { $schema: tool.dialect }),
      ...schema,
      type: 'object',
      properties,
    } as ListedTool['inputSchema'],
    ...(tool.readOnly && { annotations: { readOnlyHint: true } }),
  };
}

const errorResult = (text: string): CallToolResult => ({ isError: true, content: [{ type: 'text', text }] });

const successResult = (output: Json): CallToolResult => ({
  content: [{ type: 'text', text: asText(output) }],
  ...(isObject(output) && { structuredContent: mask(output) }),
});

/** Labels go in `_meta`, which a model is not shown, so that it behaves as it would in live use. */
function resultOf({ call, scripted }: ServedCall): CallToolResult {
  return {
    ...(call.ok ? successResult(call.output) : errorResult(call.error)),
    _meta: {
      'ensayo/simulated': call.simulated,
      ...(call.simulated && { 'ensayo/label': SIMULATED_LABEL }),
      ...(call.answeredBy && { 'ensayo/answeredBy': call.answeredBy }),
      ...(scripted && { 'ensayo/scripted': SCRIPTED_LABEL }),
    },
  };
}
