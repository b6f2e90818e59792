import { type Contender, SAMPLING } from '../quality/referee.ts';
import { xmlAgent } from './langchain-agent.ts';

export const langchain: Contender = async (referee, { baseUrl, model }) => {
  const { question, tools } = referee.case;
  const executor = await xmlAgent({
    llm: { model, ...SAMPLING, timeout: 3_600_000, configuration: { baseURL: baseUrl } },
    tools,
    streamRunnable: false,
    run: (tool, input) => (input ? referee.call(tool, input) : 'The input is not a JSON object. Try again.'),
  });
  let callsBefore = 0;
  for await (const chunk of executor._streamIterator({ question })) {
    if (chunk.intermediateSteps && referee.calls.length === callsBefore) referee.unreadable++;
    callsBefore = referee.calls.length;
    if (!referee.wantsMore) return;
  }
};
