import * as z from 'zod';
import { mcpConnector, openapiConnector } from '../definitions/connector.ts';
import { within, withinAsync } from '../definitions/errors.ts';
import { parse } from '../definitions/parse.ts';
import { english } from '../definitions/reason.ts';
import { toolName } from '../definitions/values.ts';
import type { Targets } from '../project/connectors/connector.ts';
import { codeOrigin } from '../project/origin.ts';
import { type Tool, toHandle } from './handles.ts';

const definitions = z.discriminatedUnion('type', [
  openapiConnector.extend({ name: toolName }),
  mcpConnector.extend({ name: toolName }),
]);

export type ConnectorSettings = z.input<typeof definitions>;

/** The tools of each connector made here, by their actions' own names, for one that answers for another. */
const made = new WeakMap<object, Targets>();

/** Reads an OpenAPI document or an MCP server, and gives a tool for each action. */
export async function defineConnector(connectorSettings: ConnectorSettings): Promise<Tool[]> {
  const { name, ...definition } = parse(definitions, connectorSettings);
  const origin = codeOrigin();
  const { openConnector, toolsOf } = await import('../project/connectors/connector.ts');
  const connector = await withinAsync([name], () => openConnector(name, definition, origin));
  for (const warning of connector.warnings) process.emitWarning(english(warning), 'EnsayoWarning');
  const targetsOf = (other: string | object): Targets | undefined =>
    typeof other === 'string' ? undefined : made.get(other);
  const tools = within([name], () => toolsOf(connector, targetsOf, origin)).map(toHandle);
  made.set(tools, new Map(connector.actions.map((action, index) => [action.name, tools[index] as Tool])));
  return tools;
}
