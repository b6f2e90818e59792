/** The token counts of an AI SDK model. */
import type { LanguageModelV2Usage, LanguageModelV3Usage } from '@ai-sdk/provider';
import { isObject } from '../../definitions/json.ts';
import type { Usage } from '../../definitions/records.ts';
import { tokensIn, usageFrom } from '../remote/counts.ts';

export type SdkUsage = LanguageModelV3Usage | LanguageModelV2Usage;

const isVersion3 = (usage: SdkUsage): usage is LanguageModelV3Usage => isObject(usage.outputTokens);

export const writtenTokens = (usage: SdkUsage): number | undefined =>
  isVersion3(usage) ? usage.outputTokens.total : usage.outputTokens;

export function finalUsage(usage: SdkUsage): Usage | undefined {
  if (!isVersion3(usage)) {
    const { inputTokens: input, outputTokens: output, totalTokens: total, cachedInputTokens } = usage;
    return usageFrom({ input, output, total, cacheRead: cachedInputTokens });
  }
  const { total: input, cacheRead, cacheWrite } = usage.inputTokens;
  return usageFrom({
    input,
    output: usage.outputTokens.total,
    total: usage.raw?.total_tokens,
    cacheRead,
    cacheWrite,
  });
}

/** The counts that Claude gives at the start of a stream, and Gemini with each piece. The SDK holds them back. */
export function usageInChunk(chunk: unknown): Usage | undefined {
  if (!isObject(chunk)) return undefined;
  const { usageMetadata: gemini, message } = chunk;
  if (isObject(gemini)) {
    const output = tokensIn(gemini.candidatesTokenCount) + tokensIn(gemini.thoughtsTokenCount);
    return usageFrom({ input: gemini.promptTokenCount, output, cacheRead: gemini.cachedContentTokenCount });
  }
  if (!isObject(message) || !isObject(message.usage)) return undefined;
  const { input_tokens: uncached, output_tokens: output } = message.usage;
  const { cache_read_input_tokens: cacheRead, cache_creation_input_tokens: cacheWrite } = message.usage;
  const input = tokensIn(uncached) + tokensIn(cacheRead) + tokensIn(cacheWrite);
  return usageFrom({ input, output, cacheRead, cacheWrite });
}
