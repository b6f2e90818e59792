import * as z from 'zod';
import { code, failsWith, isFunction, settings } from './parse.ts';
import { reason } from './reason.ts';
import { reference } from './references.ts';
import { sqlTool } from './sql.ts';
import { auth, headers, toolFace } from './tool-face.ts';
import { moduleExport, name, toolName } from './values.ts';

export const httpTool = settings({
  type: z.literal('http'),
  ...toolFace,
  method: z
    .string()
    .regex(/^[a-zA-Z-]+$/, failsWith(reason('definitions.httpMethod')))
    .toUpperCase()
    .default('GET'),
  url: name.describe(
    '{name} stands for an argument, and a tool that takes text has one, {input}. A parameter such as ?note={note} is left out when its argument is absent or null.',
  ),
  query: z.array(name).optional().describe('Arguments that go in the query although there is a body.'),
  body: z
    .enum(['json', 'form'])
    .optional()
    .describe(
      'How the other arguments are sent. By default they go in the query for GET, HEAD, OPTIONS and DELETE, and otherwise in a JSON body.',
    ),
  headers: headers.optional(),
  auth: auth.optional(),
});

const { input: _input, ...textToolFace } = toolFace;

export const agentTool = settings({
  type: z.literal('agent'),
  agent: reference('agents').describe(
    "The agent or flow that answers. Its calls and tokens count in the caller's step. Agents cannot call each other in a cycle.",
  ),
  ...textToolFace,
});

export const moduleTool = settings({ type: z.literal('module'), ...moduleExport, ...toolFace });

export interface ToolContext {
  /** Aborts when the step is stopped, or when the tool's time is up. */
  readonly signal: AbortSignal;
}

export type ToolFunction<Input = unknown> = (input: Input, context: ToolContext) => unknown;

export const functionTool = settings({
  name: toolName,
  type: z.literal('function').optional(),
  ...toolFace,
  run: code<ToolFunction>(isFunction, 'This is required. Give the function that does the work.'),
});

export const tool = z.discriminatedUnion('type', [httpTool, sqlTool, agentTool, moduleTool]);

export type HttpToolDefinition = z.output<typeof httpTool>;
export type ModuleToolDefinition = z.output<typeof moduleTool>;
export type ToolDefinition = z.output<typeof tool>;
