/** Usage from the figures of a server, any of which may be missing. */
import type { Usage } from '../../definitions/records.ts';

/** `input` includes the cached tokens. */
type Counts = Partial<Record<'input' | 'output' | 'total' | 'cacheRead' | 'cacheWrite', unknown>>;

export const tokensIn = (count: unknown): number => (typeof count === 'number' && count > 0 ? count : 0);

export function usageFrom({ input, output, total, cacheRead, cacheWrite }: Counts): Usage | undefined {
  if (typeof output !== 'number') return undefined;
  const [cachedInputTokens, cacheWriteTokens] = [tokensIn(cacheRead), tokensIn(cacheWrite)];
  const inputTokens = Math.max(tokensIn(input), cachedInputTokens + cacheWriteTokens);
  // Some servers count reasoning in the total alone.
  const restOfTotal = inputTokens > 0 ? tokensIn(total) - inputTokens : 0;
  return {
    inputTokens,
    outputTokens: Math.max(tokensIn(output), restOfTotal),
    ...(cachedInputTokens > 0 && { cachedInputTokens }),
    ...(cacheWriteTokens > 0 && { cacheWriteTokens }),
  };
}
