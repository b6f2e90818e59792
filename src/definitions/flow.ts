import * as z from 'zod';
import { exactlyOneOf, failsWith, settings } from './parse.ts';
import { reason } from './reason.ts';
import { reference } from './references.ts';
import { json } from './values.ts';

export const flowNode = {
  name: z
    .string()
    .regex(/^[a-zA-Z_][\w-]*$/, failsWith(reason('definitions.nodeName')))
    .refine(
      (given) => given !== 'input',
      failsWith(reason('definitions.nodeNamedInput', { placeholder: '{input}' })),
    ),
  input: json
    .optional()
    .describe(
      "{input} is the flow's input, and {name} an earlier node's response. By default, the last of them.",
    ),
};

export const agentOrTool = exactlyOneOf('agent', 'tool');

const node = settings({
  ...flowNode,
  agent: reference('agents').optional(),
  tool: reference('use').optional(),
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
