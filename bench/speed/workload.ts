/** The conversation that every contender carries out: four tool calls, then an answer. */
export const CALLS_PER_STEP = 4;
export const ITERATIONS_PER_STEP = CALLS_PER_STEP + 1;
export const QUESTION = 'What is the state of my orders?';
export const ANSWER = 'All four of your orders have left the warehouse, and should arrive within the week. '
  .repeat(2)
  .trim();

export const TOOL = {
  name: 'get_order',
  description: 'Look up one order.',
  input: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
} as const;

export const getOrder = ({ id }: { id: string }): object => ({
  id,
  item: 'teapot',
  status: 'shipped',
  euros: 27,
});

export const THOUGHT =
  'The customer has several orders, so I will look up the next one before I give an answer.';
