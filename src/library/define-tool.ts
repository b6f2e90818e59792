import * as z from 'zod';

import type { Tool as EngineTool } from '../agent/tool.ts';
import { within } from '../definitions/errors.ts';
import { isObject } from '../definitions/json.ts';
import { parse } from '../definitions/parse.ts';
import type { SimulationFunction, SimulationSettings } from '../definitions/simulation.ts';
import { sqlTool as sqlToolSchema } from '../definitions/sql.ts';
import * as schemas from '../definitions/tool.ts';
import { type StandardSchema, toolName } from '../definitions/values.ts';
import { checkWritten } from '../definitions/written.ts';
import { agentTool, apiTool, functionTool } from '../project/build-tool.ts';
import { toolImportedLater } from '../project/module-tool.ts';
import { codeOrigin } from '../project/origin.ts';
import { sqlTool } from '../project/sql-tool.ts';
import { type Agent, anAgent, EXECUTOR, type Tool, toHandle } from './handles.ts';
import type { InputOf } from './schema-types.ts';

const definitions = z.discriminatedUnion('type', [
  schemas.functionTool,
  schemas.httpTool.extend({ name: toolName }),
  sqlToolSchema.extend({ name: toolName }),
  schemas.moduleTool.extend({ name: toolName }),
  schemas.agentTool.extend({ name: toolName, agent: anAgent }),
]);

type AnySchema = StandardSchema | Readonly<Record<string, unknown>>;

type FunctionSettings<Schema> = Omit<z.input<typeof schemas.functionTool>, 'input' | 'run'> & {
  run: schemas.ToolFunction<InputOf<Schema>>;
};

type AgentToolSettings = Omit<z.input<typeof schemas.agentTool>, 'agent' | 'type'> & {
  type?: 'agent';
  agent: Agent;
};

type EachWithout<Kinds, Key extends string> = Kinds extends unknown ? Omit<Kinds, Key> : never;

export type ToolSettings<Schema> = EachWithout<
  | FunctionSettings<Schema>
  | AgentToolSettings
  | z.input<typeof schemas.httpTool>
  | z.input<typeof sqlToolSchema>
  | z.input<typeof schemas.moduleTool>,
  'input' | 'simulation'
> & {
  name: string;
  /** A JSON Schema or a Zod schema. Without it, the tool takes text. */
  input?: Schema;
  simulation?: Exclude<SimulationSettings, SimulationFunction> | SimulationFunction<InputOf<Schema>>;
};

/** Makes a tool of a function, an API, a module's export or an agent. */
export function defineTool<const Schema extends AnySchema | undefined = undefined>(
  settings: ToolSettings<Schema>,
): Tool {
  return toolFrom(settings, checkWritten);
}

/** `check` is given the definition before anything is built from it. */
export function toolFrom(settings: unknown, check?: (definition: object) => void): Tool {
  const given: Record<string, unknown> = isObject(settings) ? settings : {};
  const path = typeof given.name === 'string' ? [given.name] : [];
  const tool = within(path, () => {
    const definition = parse(definitions, 'agent' in given ? { type: 'agent', ...given } : settings);
    check?.(definition);
    return build(definition);
  });
  return toHandle(tool);
}

function build(definition: z.output<typeof definitions>): EngineTool {
  const { name } = definition;
  const origin = codeOrigin();
  switch (definition.type) {
    case 'http':
      return apiTool(name, definition, origin);
    case 'sql':
      return sqlTool(name, definition, origin);
    case 'module':
      return toolImportedLater(name, definition, origin);
    case 'agent':
      return agentTool(name, definition, definition.agent[EXECUTOR], origin);
    default:
      return functionTool(name, definition, origin);
  }
}
