/** The example's model: the one in ENSAYO_MODEL, or else a scripted one. */
import { createOpenAI } from '@ai-sdk/openai';
import type { LanguageModelV3, LanguageModelV3Content, LanguageModelV3Prompt } from '@ai-sdk/provider';
import { MockLanguageModelV3 } from 'ai/test';

const call = (toolName: string, id: string): LanguageModelV3Content => ({
  type: 'tool-call',
  toolCallId: `${toolName}_${id}`,
  toolName,
  input: JSON.stringify({ id }),
});

const say = (text: string): LanguageModelV3Content => ({ type: 'text', text });

/** The replies to a message that names each order, in turn. */
const SCRIPT = {
  'A-118': [call('get_order', 'A-118'), call('refund', 'A-118'), say('I have refunded order A-118.')],
  'A-121': [call('get_order', 'A-121'), say('Order A-121 has been shipped.')],
};

function nextReply(prompt: LanguageModelV3Prompt): LanguageModelV3Content {
  const question = JSON.stringify(prompt.find(({ role }) => role === 'user'));
  const [, replies = []] = Object.entries(SCRIPT).find(([id]) => question.includes(id)) ?? [];
  return (
    replies[prompt.filter(({ role }) => role === 'tool').length] ?? say('The script has no reply to this.')
  );
}

const scriptedModel = (): LanguageModelV3 =>
  new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      const reply = nextReply(prompt);
      return {
        content: [reply],
        finishReason: { unified: reply.type === 'text' ? 'stop' : 'tool-calls', raw: undefined },
        usage: {
          inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
          outputTokens: { total: 0, text: 0, reasoning: 0 },
        },
        warnings: [],
      };
    },
  });

export function chooseModel(): { model: LanguageModelV3; isScripted: boolean } {
  const { ENSAYO_MODEL: choice = '', ENSAYO_API_KEY: apiKey = '' } = process.env;
  const [, baseURL, name] = /^(https?:\/\/[^#]+)#(.+)$/.exec(choice) ?? [];
  if (!name) return { model: scriptedModel(), isScripted: true };
  return { model: createOpenAI({ baseURL, apiKey }).chat(name), isScripted: false };
}
