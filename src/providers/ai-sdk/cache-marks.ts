/** Claude caches the start of a request only up to a mark, and charges more for what it writes to the cache. */
import type { LanguageModelV3CallOptions } from '@ai-sdk/provider';
import type { ModelRequest } from '../../agent/model.ts';
import type { Message } from '../../definitions/values.ts';

const MARK = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/** Marks what all of an agent's requests share, and the end of a request that the next one will extend. */
export function addCacheMarks({ prompt, tools }: LanguageModelV3CallOptions, request: ModelRequest): void {
  const shared =
    prompt[0]?.role === 'system' ? prompt[0] : tools?.findLast((tool) => tool.type === 'function');
  if (shared) shared.providerOptions = MARK;
  const last = prompt.at(-1);
  if (last && willBeExtended(request)) last.providerOptions = MARK;
}

const replyCount = (messages: readonly Message[]): number =>
  messages.filter(({ role }) => role === 'assistant').length;

/** A judge has no tools, and is asked once. A template that holds earlier replies as text is rewritten each time. */
const willBeExtended = ({ tools, messages, conversation }: ModelRequest): boolean =>
  tools.length > 0 && replyCount(messages) >= replyCount(conversation);
