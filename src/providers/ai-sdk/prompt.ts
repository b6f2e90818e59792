/** A conversation as the AI SDK takes it, with the opaque data of earlier replies put back in its place. */
import type {
  LanguageModelV3Message,
  LanguageModelV3Prompt,
  LanguageModelV3ToolCallPart,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import { isObject, type Json, toJson } from '../../definitions/json.ts';
import { objectIn } from '../../definitions/json-parts.ts';
import type { Message, NativeCall } from '../../definitions/values.ts';
import { argumentsOf } from '../remote/calls.ts';
import type { NumberHandling } from './long-numbers.ts';

type AssistantMessage = Message & { role: 'assistant' };
type AssistantContent = (LanguageModelV3Message & { role: 'assistant' })['content'];

/** One block of a reply. `providerOptions` holds what its provider wants back, such as a signature. */
export interface Block {
  type: 'text' | 'reasoning' | 'tool-call';
  text: string;
  providerOptions?: SharedV3ProviderOptions;
}

/** What to keep with a reply. Undefined when its text and its calls say it all. */
export function keptBlocks(provider: string, blocks: Block[]): Json | undefined {
  const has = (wanted: Block['type']): boolean => blocks.some(({ type }) => type === wanted);
  const matters = blocks.some((block) => block.providerOptions) || (has('reasoning') && has('tool-call'));
  return matters ? toJson({ provider, blocks }) : undefined;
}

export function toPrompt(
  messages: readonly Message[],
  provider: string,
  numbers: NumberHandling,
): LanguageModelV3Prompt {
  const prompt: LanguageModelV3Prompt = [];
  const toolsById = new Map<string, string>();
  for (const message of messages) {
    const last = prompt.at(-1);
    if (message.role === 'assistant') {
      for (const { id, tool } of message.calls ?? []) toolsById.set(id, tool);
      prompt.push({ role: 'assistant', content: assistantContent(message, provider, numbers) });
    } else if (message.role === 'tool') {
      const { callId: toolCallId = '', content: value } = message;
      const toolName = toolsById.get(toolCallId) ?? '';
      const result = { type: 'tool-result', toolCallId, toolName, output: { type: 'text', value } } as const;
      // Gemini wants the results of one reply's calls in one message.
      if (last?.role === 'tool') last.content.push(result);
      else prompt.push({ role: 'tool', content: [result] });
    } else if (message.role === 'system' && !last) prompt.push(message);
    // Several providers take a system message only at the start.
    else prompt.push({ role: 'user', content: [{ type: 'text', text: message.content }] });
  }
  return prompt;
}

function assistantContent(
  message: AssistantMessage,
  provider: string,
  numbers: NumberHandling,
): AssistantContent {
  const calls = (message.calls ?? []).map((call) => callPart(call, numbers));
  const parts = blocksOf(message, provider).flatMap(({ type, text, providerOptions }): AssistantContent => {
    if (type === 'tool-call') return calls.splice(0, 1).map((call) => ({ ...call, providerOptions }));
    // Anthropic refuses text that is blank.
    return type === 'text' && text.trim() === '' ? [] : [{ type, text, providerOptions }];
  });
  return [...parts, ...calls];
}

function callPart(call: NativeCall, numbers: NumberHandling): LanguageModelV3ToolCallPart {
  return {
    type: 'tool-call',
    toolCallId: call.id,
    toolName: call.tool,
    input: numbers.call(argumentsOf(call)),
  };
}

/** The reply as it came, if it came from this provider and its text has not been cut since. */
function blocksOf({ content, calls, providerData }: AssistantMessage, provider: string): Block[] {
  const text: Block = { type: 'text', text: content };
  const kept = objectIn(providerData);
  if (kept.provider !== provider || !Array.isArray(kept.blocks)) return [text];

  const blocks = (kept.blocks as unknown[]).filter(isBlock);
  const ofType = (wanted: Block['type']): Block[] => blocks.filter(({ type }) => type === wanted);
  const written = ofType('text').reduce((all, block) => all + block.text, '');
  if (written.trim() === content.trim()) return blocks;
  // Calls are refused without their signatures. With no calls, the opaque data might bring back what was cut.
  return calls ? [...ofType('reasoning'), text, ...ofType('tool-call')] : [text];
}

const isBlock = (value: unknown): value is Block => isObject(value) && typeof value.text === 'string';
