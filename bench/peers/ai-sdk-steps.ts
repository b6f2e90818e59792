/** The AI SDK has no XML agent, so it makes the same calls natively. */
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { jsonSchema, stepCountIs, streamText, tool } from 'ai';
import type { Contender } from '../speed/contenders.ts';
import { getOrder, ITERATIONS_PER_STEP, QUESTION, TOOL } from '../speed/workload.ts';

export const aiSdkSteps: Contender = async (baseURL) => {
  const model = createOpenAICompatible({ name: 'instant', baseURL })('instant');
  const inputSchema = jsonSchema<{ id: string }>(TOOL.input as object);
  const tools = { [TOOL.name]: tool({ description: TOOL.description, inputSchema, execute: getOrder }) };
  return async () =>
    await streamText({ model, tools, prompt: QUESTION, stopWhen: stepCountIs(ITERATIONS_PER_STEP) }).text;
};
