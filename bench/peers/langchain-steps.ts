import type { Contender } from '../speed/contenders.ts';
import { getOrder, QUESTION, TOOL } from '../speed/workload.ts';
import { xmlAgent } from './langchain-agent.ts';

export const langchainSteps: Contender = async (baseUrl) => {
  const executor = await xmlAgent({
    llm: { model: 'instant', streaming: true, configuration: { baseURL: baseUrl } },
    tools: [TOOL],
    run: (_tool, input) => JSON.stringify(getOrder(input as { id: string })),
    streamRunnable: true,
  });
  return async () => (await executor.invoke({ question: QUESTION })).output;
};
