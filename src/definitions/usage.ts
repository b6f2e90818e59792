import type { Usage } from './records.ts';

export const noUsage = (): Usage => ({ inputTokens: 0, outputTokens: 0 });

export function addUsage(total: Usage, { inputTokens, outputTokens, estimated, cost }: Usage): void {
  total.inputTokens += inputTokens;
  total.outputTokens += outputTokens;
  if (estimated) total.estimated = true;
  if (cost !== undefined) total.cost = (total.cost ?? 0) + cost;
}
