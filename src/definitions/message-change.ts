/** How transcripts and replay files write a request's messages: as a change to those of an earlier request. */

import type * as z from 'zod';
import { writeJson } from './json.ts';
import type { messageChangeSchema, savedCallSchema, savedMessageSchema } from './records/transcript.ts';
import { head } from './text.ts';

export type SavedCall = z.output<typeof savedCallSchema>;
export type SavedMessage = z.output<typeof savedMessageSchema>;
export type MessageChange = z.output<typeof messageChangeSchema>;

/** A shorter common opening saves nothing, and makes the message harder to read. */
const FEWEST_CHARS_KEPT = 60;

/** How many characters the two begin with. */
export function commonStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

const isSame = (a: SavedMessage, b: SavedMessage | undefined): boolean =>
  a.role === b?.role &&
  a.content === b.content &&
  a.callId === b.callId &&
  (a.calls === b.calls || writeJson(a.calls) === writeJson(b.calls));

/** `keepChars` is for templates, judges and simulated users, which put the whole conversation in one growing message. */
export function changeFrom(before: SavedMessage[], messages: SavedMessage[]): MessageChange {
  const firstNew = messages.findIndex((message, index) => !isSame(message, before[index]));
  const kept = firstNew === -1 ? messages.length : firstNew;
  const keep = kept || undefined;
  const [first, ...rest] = messages.slice(kept);
  if (!first) return { keep, messages: [] };
  const keepChars = head(first.content, commonStart(before[kept]?.content ?? '', first.content)).length;
  if (keepChars < FEWEST_CHARS_KEPT) return { keep, messages: [first, ...rest] };
  return { keep, keepChars, messages: [{ ...first, content: first.content.slice(keepChars) }, ...rest] };
}

export function applyChange(before: SavedMessage[], change: MessageChange): SavedMessage[] {
  const { keep = 0, keepChars = 0, messages } = change;
  const opening = before[keep]?.content.slice(0, keepChars) ?? '';
  const added = messages.map((each, index) => (index ? each : { ...each, content: opening + each.content }));
  return [...before.slice(0, keep), ...added];
}
