/** A server's tools as actions. */
import { isDeepStrictEqual } from 'node:util';
import type { Client } from '@modelcontextprotocol/client';
import { toSchema } from '../../agent/schema.ts';
import type { Action } from '../../definitions/action.ts';
import { messageOf } from '../../definitions/errors.ts';
import { isObject, type Json, type JsonObject, nestsDeeperThan } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import { unmask } from '../../definitions/masked-json.ts';
import { quote } from '../../definitions/text.ts';
import type { Listing } from '../connector.ts';
import { readPages } from './pages.ts';

type Warn = (message: string) => void;

export async function listActions(client: Client, timeoutMs: number): Promise<Listing> {
  const warnings = new Set<string>();
  const warn: Warn = (message) => warnings.add(message);
  const actions = new Map<string, Action>();

  for (const tool of await readPages(client, timeoutMs, warn)) {
    const action = actionOf(unmaskedTool(tool), warn);
    if (!action) continue;
    const first = actions.get(action.name);
    if (!first) actions.set(action.name, action);
    else if (!isDeepStrictEqual(first, action))
      warn(`${quote(action.name)} is listed twice. The first is used.`);
  }
  if (actions.size === 0) warn('The server offers no tools that can be used.');
  // Some servers list them in another order each time.
  return {
    actions: [...actions.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    warnings: [...warnings],
  };
}

/** One that is nested too deeply to be copied is skipped in any case. */
const unmaskedTool = (tool: Json): Json => (nestsDeeperThan(tool, 2 * limits.nesting) ? tool : unmask(tool));

function actionOf(tool: Json, warn: Warn): Action | undefined {
  if (!isObject(tool) || typeof tool.name !== 'string' || tool.name === '') {
    warn('A tool with no name was skipped.');
    return undefined;
  }
  const { name, description, title, outputSchema, annotations } = tool;
  const fault = toolFault(tool);
  if (fault) {
    warn(`${quote(name)} was skipped. ${fault}`);
    return undefined;
  }
  const outputFault = outputSchema ? schemaFault(outputSchema) : undefined;
  if (outputFault) warn(`${quote(name)} is kept without its output schema. ${outputFault}`);
  return {
    name,
    description: [description, title].find((text) => typeof text === 'string') ?? '',
    input: { type: 'object', ...(tool.inputSchema as JsonObject | undefined) },
    ...(isObject(outputSchema) && !outputFault && { output: outputSchema }),
    readOnly: false,
    ...(isObject(annotations) && annotations.readOnlyHint === true && { claimsReadOnly: true }),
  };
}

function toolFault({ inputSchema, execution }: JsonObject): string | undefined {
  if (isObject(execution) && execution.taskSupport === 'required') {
    return 'It can only be run as a task, which Ensayo does not do.';
  }
  const input = inputSchema ?? {};
  if (isObject(input) && (input.type ?? 'object') !== 'object') return 'Its input is not an object.';
  return schemaFault(input);
}

function schemaFault(schema: Json): string | undefined {
  if (!isObject(schema)) return 'Its schema is not a JSON Schema.';
  if (nestsDeeperThan(schema, limits.nesting))
    return `Its schema is nested more than ${limits.nesting} levels deep.`;
  try {
    toSchema(schema);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
