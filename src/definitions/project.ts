import * as z from 'zod';
import { agent } from './agent.ts';
import { builtins } from './builtins.ts';
import { connector } from './connector.ts';
import { evaluation } from './evaluation.ts';
import { externalAgent } from './external.ts';
import { flow } from './flow.ts';
import { model } from './model.ts';
import { failsWith, settings } from './parse.ts';
import { reason } from './reason.ts';
import { tool } from './tool.ts';
import { name, toolName } from './values.ts';

export const PROJECT_FORMAT = 1;

/** A file that does not say is of format 1. */
export const format = z
  .literal(
    [PROJECT_FORMAT, `${PROJECT_FORMAT}`],
    failsWith(reason('definitions.laterFormat', { format: PROJECT_FORMAT })),
  )
  .optional();

export const anyAgent = z.discriminatedUnion('type', [agent, flow, externalAgent]);

export const project = settings({
  $schema: z.string().optional(),
  format,
  models: z.record(name, model).default({}),
  tools: z.record(toolName, tool).default({}),
  builtins: builtins.default({}),
  connectors: z.record(toolName, connector).default({}),
  agents: z.record(name, anyAgent).default({}),
  evaluations: z.record(name, evaluation).default({}),
}).meta({ title: 'Ensayo project' });

export type ProjectDefinition = z.output<typeof project>;

/** For editors. */
export const projectJsonSchema = (): object =>
  z.toJSONSchema(project, { io: 'input', target: 'draft-07', unrepresentable: 'any' });
