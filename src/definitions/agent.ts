import * as z from 'zod';
import { code, failsWith, isFunction, settings } from './parse.ts';
import { reason } from './reason.ts';
import { reference } from './references.ts';
import { json, name, schema } from './values.ts';

/** Builds what the model is told about a reply that could not be read. */
export type ParseErrorHandler = (error: { message: string; raw: string }) => string | Promise<string>;

const example = settings({
  say: name,
  calls: z.array(settings({ tool: name, input: json, output: json })).default([]),
  answer: name,
});

export const NO_TOOLS = failsWith(reason('definitions.noTools'));

/** Every setting of an agent but its model and tools, which a file names and code passes. */
export const agentBehaviour = {
  instructions: z.string().optional().describe('What the agent is for, and how it should behave.'),
  examples: z.array(example).optional().describe('Worked exchanges, shown to the model first.'),
  prompt: z.string().optional().describe('A template in place of the built-in prompt. It needs {tools}.'),
  protocol: z.enum(['xml', 'native']).optional().describe('By default xml, or native on a local model.'),
  maxIterations: z.int().min(1).default(15).describe('The most model calls in one step.'),
  maxObservationChars: z.int().min(1).default(20_000).describe("How much of a tool's output the model sees."),
  handleParseErrors: z
    .union([z.boolean(), name, code<ParseErrorHandler>(isFunction)])
    .default(true)
    .describe('After an unreadable reply: explain (true), send this text, or stop (false).'),
  strictFormat: z.boolean().default(false).describe('Accept nothing but the XML tags.'),
  outputSchema: schema.optional().describe('A JSON Schema that the answer must fit.'),
  disableStreaming: z.boolean().default(false),
  verbose: z.boolean().default(false).describe('Show each thought, call and observation.'),
};

export const agent = settings({
  type: z.literal('agent').optional(),
  model: reference('models'),
  tools: z.array(reference('use')).min(1, NO_TOOLS),
  ...agentBehaviour,
});

export type Example = z.output<typeof example>;
export type AgentBehaviour = z.output<z.ZodObject<typeof agentBehaviour>>;
export type ProtocolName = 'xml' | 'native';
