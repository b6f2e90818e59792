import * as z from 'zod';
import { code, isFunction, settings } from './parse.ts';
import { simulation } from './simulation.ts';
import { milliseconds, moduleExport, name, schema, toolName } from './values.ts';

/** What can be said of any tool, built-in ones included. */
export const toolPolicy = {
  approval: z.boolean().optional().describe('In live use, wait for a person before each call.'),
  readOnly: z.boolean().optional().describe('The tool changes nothing, so a strict rehearsal may call it.'),
  leaveOutOfTrials: z.boolean().optional(),
  timeoutMs: milliseconds.min(1).optional(),
  simulation: simulation.optional(),
};

export const toolFace = {
  description: z.string().optional().describe('Tells the model what the tool does.'),
  input: schema.optional().describe('A JSON Schema of its arguments. Without it, the tool takes text.'),
  output: schema.optional().describe('A JSON Schema of its result, to compare fixed responses with.'),
  ...toolPolicy,
};

const auth = z.discriminatedUnion('type', [
  settings({ type: z.literal('bearer'), token: name }),
  settings({ type: z.literal('basic'), username: z.string(), password: z.string() }),
  settings({ type: z.literal('key'), name, value: name, in: z.enum(['header', 'query']).default('header') }),
  settings({
    type: z.literal('oauth'),
    tokenUrl: name,
    clientId: name,
    clientSecret: name,
    scope: z.string().optional(),
    sendAs: z.enum(['basic', 'form']).default('basic').describe('How the client names itself.'),
  }),
]);

export const headers = z.record(
  z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'A header name has no spaces or colons.'),
  z.string(),
);

export const httpTool = settings({
  type: z.literal('http'),
  ...toolFace,
  method: z
    .string()
    .regex(/^[a-zA-Z-]+$/, 'Give a method such as GET or POST.')
    .toUpperCase()
    .default('GET'),
  url: name.describe('{name} stands for an argument.'),
  query: z.array(name).optional().describe('Arguments that go in the query although there is a body.'),
  body: z.enum(['json', 'form']).optional().describe('How the other arguments are sent.'),
  headers: headers.optional(),
  auth: auth.optional(),
});

const { input: _input, ...textToolFace } = toolFace;

export const agentTool = settings({ type: z.literal('agent'), agent: name, ...textToolFace });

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

export const tool = z.discriminatedUnion('type', [httpTool, agentTool, moduleTool]);

export const builtins = settings({
  calculator: settings(toolPolicy).optional(),
  current_time: settings(toolPolicy).optional(),
});

export type Auth = z.output<typeof auth>;
export type HttpToolDefinition = z.output<typeof httpTool>;
export type ModuleToolDefinition = z.output<typeof moduleTool>;
export type ToolDefinition = z.output<typeof tool>;
export type ToolFaceDefinition = z.output<z.ZodObject<typeof toolFace>>;
export type BuiltinName = keyof z.output<typeof builtins>;
