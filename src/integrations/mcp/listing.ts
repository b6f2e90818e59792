/** A server's tools as actions. */

import { isDeepStrictEqual } from 'node:util';
import type { Client } from '@modelcontextprotocol/client';
import { toSchema } from '../../agent/schema.ts';
import type { Action } from '../../definitions/connector.ts';
import { causeOf } from '../../definitions/failures.ts';
import { isObject, type Json, type JsonObject, nestsDeeperThan } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import { unmask } from '../../definitions/masked-json.ts';
import { english, type Reason, type ReasonOrText, reason } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import type { Listing } from '../connector.ts';
import { readPages, type Warn } from './pages.ts';

export async function listActions(client: Client, timeoutMs: number): Promise<Listing> {
  const warnings = new Map<string, Reason>();
  const warn: Warn = (message) => warnings.set(english(message), message);
  const actions = new Map<string, Action>();

  for (const tool of await readPages(client, timeoutMs, warn)) {
    const action = actionOf(unmaskedTool(tool), warn);
    if (!action) continue;
    const first = actions.get(action.name);
    if (!first) actions.set(action.name, action);
    else if (!isDeepStrictEqual(first, action))
      warn(reason('mcp.listedTwice', { action: quote(action.name) }));
  }
  if (actions.size === 0) warn(reason('mcp.noTools'));
  // Some servers list them in another order each time.
  return {
    actions: [...actions.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    warnings: [...warnings.values()],
  };
}

/** A tool that is nested too deeply to be copied is left masked, since it will be skipped. */
const unmaskedTool = (tool: Json): Json => (nestsDeeperThan(tool, 2 * limits.nesting) ? tool : unmask(tool));

function actionOf(tool: Json, warn: Warn): Action | undefined {
  if (!isObject(tool) || typeof tool.name !== 'string' || tool.name === '') {
    warn(reason('mcp.unnamedTool'));
    return undefined;
  }
  const { name, description, title, outputSchema, annotations } = tool;
  const fault = toolFault(tool);
  if (fault) {
    warn(reason('mcp.skipped', { action: quote(name), fault }));
    return undefined;
  }
  const outputFault = outputSchema ? schemaFault(outputSchema) : undefined;
  if (outputFault) warn(reason('mcp.outputSchemaDropped', { action: quote(name), fault: outputFault }));
  return {
    name,
    description: [description, title].find((text) => typeof text === 'string') ?? '',
    input: { type: 'object', ...(tool.inputSchema as JsonObject | undefined) },
    ...(isObject(outputSchema) && !outputFault && { output: outputSchema }),
    readOnly: false,
    ...(isObject(annotations) && annotations.readOnlyHint === true && { claimsReadOnly: true }),
  };
}

function toolFault({ inputSchema, execution }: JsonObject): ReasonOrText | undefined {
  if (isObject(execution) && execution.taskSupport === 'required') {
    return reason('mcp.taskOnly');
  }
  const input = inputSchema ?? {};
  if (isObject(input) && (input.type ?? 'object') !== 'object') return reason('mcp.inputNotObject');
  return schemaFault(input);
}

function schemaFault(schema: Json): ReasonOrText | undefined {
  if (!isObject(schema)) return reason('mcp.notASchema');
  if (nestsDeeperThan(schema, limits.nesting)) return reason('mcp.schemaTooDeep', { levels: limits.nesting });
  try {
    toSchema(schema);
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}
