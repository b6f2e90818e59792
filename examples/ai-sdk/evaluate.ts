/** Evaluates the agent of agent.ts, unchanged. Run it with `npx tsx examples/ai-sdk/evaluate.ts`. */
import { evaluate, fromAiSdkTools, toAiSdkTools } from 'ensayo';
import { refunds, shopTools, supportAgent } from './agent.ts';
import { chooseModel } from './model.ts';

const { model, isScripted } = chooseModel();

const run = await evaluate({
  agent: {
    tools: await fromAiSdkTools(shopTools, {
      get_order: { readOnly: true },
      refund: { simulation: { type: 'fixed', json: { status: 'refunded' } } },
    }),
    async respond({ messages, tools, signal }) {
      const agent = supportAgent(model, await toAiSdkTools(tools));
      return agent.generate({ messages, abortSignal: signal });
    },
  },
  strict: true,
  scenarios: [
    {
      name: 'damaged item',
      steps: [
        {
          say: 'Order A-118 arrived broken.',
          expect: [{ called: 'refund', with: { id: 'A-118' }, times: 1 }, { order: ['get_order', 'refund'] }],
        },
      ],
    },
    {
      name: 'where is it',
      steps: [
        {
          say: 'Where is order A-121?',
          expect: [{ notCalled: 'refund' }, { contains: 'shipped', ignoreCase: true }],
        },
      ],
    },
  ],
});

for (const { scenario, status, error, steps } of run.attempts) {
  console.log(`${status}: ${scenario}${error ? `. ${error}` : ''}`);
  for (const { toolsUsed, output, checks } of steps) {
    for (const { tool, input, simulated } of toolsUsed)
      console.log(`  ${tool} ${JSON.stringify(input)} (${simulated ? 'simulated' : 'real'})`);
    if (output) console.log(`  "${output}"`);
    for (const { passed, reason } of checks) if (!passed) console.log(`  ${reason}`);
  }
}

const { passed, total, errored } = run.summary;
console.log(`\n${passed} of ${total} passed. Real refunds: ${refunds.length}.`);
if (isScripted) {
  console.log('Scripted model: these replies were written beforehand, not by a language model.');
  console.log('To use a real one, set ENSAYO_MODEL to URL#MODEL.');
}
if (passed < total) process.exitCode = errored > 0 ? 3 : 1;
