/** An ordinary AI SDK agent. Nothing in this file knows of Ensayo. */
import { type LanguageModel, stepCountIs, ToolLoopAgent, type ToolSet, tool } from 'ai';
import * as z from 'zod';

const ORDERS = new Map([
  ['A-118', { item: 'mug', euros: 34, status: 'delivered' }],
  ['A-121', { item: 'teapot', euros: 52, status: 'shipped' }],
]);

/** The orders that have really been refunded. */
export const refunds: string[] = [];

const order = z.object({ id: z.string().describe('Such as Z-900.') });

export const shopTools = {
  get_order: tool({
    description: 'Look up one order.',
    inputSchema: order,
    execute: ({ id }) => ORDERS.get(id) ?? { error: `There is no order ${id}.` },
  }),
  refund: tool({
    description: 'Refund an order.',
    inputSchema: order,
    execute: ({ id }) => {
      refunds.push(id);
      return { status: 'refunded' };
    },
  }),
};

export function supportAgent(
  model: LanguageModel,
  tools: ToolSet = shopTools,
): ToolLoopAgent<never, ToolSet> {
  return new ToolLoopAgent({
    model,
    tools,
    instructions:
      'You answer for a small shop. Look an order up first. Refund it only if it arrived damaged.',
    stopWhen: stepCountIs(6),
  });
}
