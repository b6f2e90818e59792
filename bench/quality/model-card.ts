/** For a model whose chat template has no place for tools: the prompt that its publisher gives on its model card. */
import { asFunction, type Model } from '../../src/agent/model.ts';
import { spacedJson } from '../../src/definitions/json.ts';
import type { Message } from '../../src/definitions/values.ts';
import { callsAsList } from '../../src/providers/local/tool-prompt.ts';

const TOOLS = /\{\{ ?tools ?\}\}/;

/** The first text in triple quotes that has `{{ tools }}` in it. */
export async function promptOnCard(repository: string): Promise<string> {
  const hub = process.env.HF_ENDPOINT || 'https://huggingface.co';
  const response = await fetch(`${hub}/${repository}/resolve/main/README.md`);
  if (!response.ok) throw new Error(`The card of ${repository} could not be had: HTTP ${response.status}.`);
  const prompt = (await response.text()).split('"""').find((text) => TOOLS.test(text));
  if (!prompt) throw new Error(`The card of ${repository} has no prompt with {{ tools }}.`);
  return prompt;
}

/** Calls are a list in one `<tool_call>`, and results come from the user. */
function asText(message: Message): Message {
  if (message.role === 'tool') return { role: 'user', content: message.content };
  if (message.role !== 'assistant' || !message.calls) return message;
  const calls = message.calls.map(({ tool, input }) => ({ name: tool, arguments: JSON.parse(input) }));
  return { role: 'assistant', content: callsAsList(calls) };
}

/** The model, sent its tools in that prompt and in no other way. */
export const withCardPrompt = (model: Model, prompt: string): Model => ({
  ...model,
  reply(request, listener) {
    const tools = request.tools.map(asFunction);
    const system: Message = { role: 'system', content: prompt.replace(TOOLS, () => spacedJson(tools)) };
    return model.reply(
      { ...request, tools: [], messages: [system, ...request.messages.map(asText)] },
      listener,
    );
  },
});
