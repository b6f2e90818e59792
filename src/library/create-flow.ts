import * as z from 'zod';
import { createFlow as flowOf } from '../agent/flow.ts';
import { agentOrTool, flowNode } from '../definitions/flow.ts';
import { parse, settings } from '../definitions/parse.ts';
import { checkWritten } from '../definitions/written.ts';
import { type Agent, anAgent, EXECUTOR, toAgent } from './handles.ts';
import { resolveTool, type ToolChoice } from './tool-list.ts';

const node = settings({ ...flowNode, agent: anAgent.optional(), tool: z.unknown().optional() }).superRefine(
  agentOrTool,
);
const definition = settings({ nodes: z.array(node).min(1) });

export interface FlowSettings {
  nodes: readonly ({ name: string; input?: unknown } & ({ agent: Agent } | { tool: ToolChoice }))[];
}

/** Agents and tools in a fixed order. A flow goes wherever an agent does. */
export function createFlow(flowSettings: FlowSettings): Agent {
  const nodes = parse(definition, flowSettings).nodes.map(({ name, input, agent, tool }, index) =>
    agent
      ? { name, input, agent: agent[EXECUTOR] }
      : { name, input, tool: resolveTool(tool, ['nodes', index, 'tool']) },
  );
  checkWritten({ nodes });
  return toAgent(flowOf(nodes));
}
