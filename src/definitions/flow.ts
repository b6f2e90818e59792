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
      "{input} is the flow's input, {name} an earlier node's response, and {name.field.0} a part of one that is JSON. {{ and }} give one brace. By default, a node gets the response of the one before it.",
    ),
};

export const agentOrTool = exactlyOneOf('agent', 'tool');

const node = settings({
  ...flowNode,
  agent: reference('agents').optional().describe('The agent or flow that this node asks.'),
  tool: reference('use').optional().describe('In place of agent: the tool that this node calls.'),
  fixedInput: z
    .boolean()
    .optional()
    .describe('Set it to let a server save a node whose input is empty and uses no other node.'),
}).superRefine(agentOrTool);

export const flow = settings({
  type: z.literal('flow'),
  nodes: z.array(node).min(1),
  layout: z
    .record(z.string(), settings({ x: z.number(), y: z.number() }))
    .optional()
    .describe("Where nodes stand on the app's canvas, by name."),
});
