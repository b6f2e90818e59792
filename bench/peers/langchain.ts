import './loopback-only.js';
import type { Contender } from '../quality/referee.ts';
import { xmlAgent } from './langchain-agent.ts';

interface Ending {
  generations: { text: string }[][];
  llmOutput?: { tokenUsage?: { promptTokens?: number; completionTokens?: number } };
}

export const langchain =
  ({ baseUrl, model }: { baseUrl: string; model: string }): Contender =>
  async (referee) => {
    const { question, tools } = referee.case;
    function handleLLMEnd({ generations, llmOutput }: Ending): void {
      const { promptTokens, completionTokens } = llmOutput?.tokenUsage ?? {};
      referee.replied(generations[0]?.[0]?.text ?? '', {
        inputTokens: promptTokens,
        outputTokens: completionTokens,
      });
    }
    const executor = await xmlAgent({
      llm: {
        model,
        temperature: 0,
        maxTokens: 1024,
        timeout: 3_600_000,
        configuration: { baseURL: baseUrl },
        callbacks: [{ handleLLMEnd, awaitHandlers: true }],
      },
      tools,
      streamRunnable: false,
      run: (tool, input) => (input ? referee.call(tool, input) : 'The input is not a JSON object.'),
    });
    let callsBefore = 0;
    for await (const chunk of executor._streamIterator({ question })) {
      if (chunk.intermediateSteps && referee.calls.length === callsBefore) referee.hadUnreadableReply = true;
      callsBefore = referee.calls.length;
      if (!referee.wantsMore) return;
    }
  };
