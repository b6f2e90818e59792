import type { Price } from './model.ts';
import type { Usage } from './records.ts';

export const noUsage = (): Usage => ({ inputTokens: 0, outputTokens: 0 });

export function addUsage(total: Usage, more: Usage): void {
  const { inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens, estimated, cost } = more;
  total.inputTokens += inputTokens;
  total.outputTokens += outputTokens;
  if (cachedInputTokens) total.cachedInputTokens = (total.cachedInputTokens ?? 0) + cachedInputTokens;
  if (cacheWriteTokens) total.cacheWriteTokens = (total.cacheWriteTokens ?? 0) + cacheWriteTokens;
  if (estimated) total.estimated = true;
  if (cost !== undefined) total.cost = (total.cost ?? 0) + cost;
}

export function sumOfUsage(parts: readonly Usage[]): Usage {
  const total = noUsage();
  for (const part of parts) addUsage(total, part);
  return total;
}

/** Cached input that has no price of its own costs what other input does. */
export function withCost(usage: Usage, price: Price | undefined): Usage {
  if (!price) return usage;
  const { inputTokens, outputTokens, cachedInputTokens = 0, cacheWriteTokens = 0 } = usage;
  const { input, output, cachedInput = input, cacheWrite = input } = price;
  const uncachedTokens = Math.max(0, inputTokens - cachedInputTokens - cacheWriteTokens);
  const inputCost = uncachedTokens * input + cachedInputTokens * cachedInput + cacheWriteTokens * cacheWrite;
  return { ...usage, cost: (inputCost + outputTokens * output) / 1e6 };
}
