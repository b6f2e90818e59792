import * as z from 'zod';
import { settings } from './parse.ts';
import { json, name } from './values.ts';

export const flowNode = {
  name: z
    .string()
    .regex(/^[a-zA-Z_][\w-]*$/, 'Use letters, digits, "_" and "-", starting with a letter.')
    .refine((given) => given !== 'input', '{input} is the input of the flow. Give this node another name.'),
  input: json
    .optional()
    .describe(
      "{input} is the flow's input, and {name} an earlier node's response. By default, the last of them.",
    ),
};

export function agentOrTool(node: { agent?: unknown; tool?: unknown }, context: z.RefinementCtx): void {
  if ((node.agent === undefined) === (node.tool === undefined))
    context.addIssue('Give exactly one of: agent, tool.');
}

const node = settings({
  ...flowNode,
  agent: name.optional(),
  tool: name.optional(),
  fixedInput: z.boolean().optional().describe('It is meant to run although nothing feeds it.'),
}).superRefine(agentOrTool);

export const flow = settings({
  type: z.literal('flow'),
  nodes: z.array(node).min(1),
  layout: z
    .record(z.string(), settings({ x: z.number(), y: z.number() }))
    .optional()
    .describe("Where nodes stand on the app's canvas, by name."),
});
