import { ID_INPUT, xmlCall } from './agents.ts';

/** The agent of its evaluation "checks" calls `refund` three times with a wrong argument, after writing `words`. */
export const rejectingProject = (words = 'I will refund it.') => ({
  models: {
    main: {
      provider: 'scripted',
      replies: Array(3).fill(`${words}\n${xmlCall('refund', { order: 'A-1' })}`),
    },
  },
  tools: {
    refund: {
      type: 'http',
      description: 'Refund an order.',
      method: 'POST',
      url: 'https://shop.example/refunds',
      input: ID_INPUT,
      simulation: { type: 'fixed', text: 'Refunded.' },
    },
  },
  agents: {
    support: { model: 'main', instructions: 'You answer for a shop.', tools: ['refund'], maxIterations: 3 },
  },
  evaluations: {
    checks: {
      agent: 'support',
      scenarios: [
        { name: 'damaged', steps: [{ say: 'Refund A-1.', expect: [{ called: 'refund' }] }] },
        { name: 'late', steps: [{ say: 'Refund A-2.', expect: [{ called: 'refund' }] }] },
      ],
    },
  },
});
