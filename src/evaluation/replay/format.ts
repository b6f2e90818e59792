/** The lines of a replay file, and how a request is written as a change to the one before. */
import * as z from 'zod';
import { head } from '../../definitions/text.ts';
import { json } from '../../definitions/values.ts';
import { commonStart, type SavedMessage, savedMessage, savedReply } from './exchange.ts';

export const REPLAY_FORMAT = 1;

const attemptLine = z.strictObject({
  type: z.literal('attempt'),
  evaluation: z.string(),
  side: z.enum(['baseline', 'candidate']).optional(),
  scenario: z.string(),
  repeat: z.int().min(1),
  retry: z.boolean().optional(),
  /** In a journal only, where attempts are interleaved: it goes on, or one of its requests got no reply. */
  event: z.enum(['continued', 'failed']).optional(),
});

const requestLine = z.strictObject({
  type: z.literal('request'),
  /** The digests of two shared values. */
  setup: z.string(),
  prompt: z.string(),
  /** It opens with this many messages of the request before. */
  keep: z.int().min(1).optional(),
  /** The first of `messages` opens with this many characters of the one that was in its place. */
  keepChars: z.int().min(1).optional(),
  messages: z.array(savedMessage),
});

export const replayLine = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('replay'), format: z.literal(REPLAY_FORMAT) }),
  z.strictObject({ type: z.literal('shared'), digest: z.string(), value: json }),
  attemptLine,
  requestLine,
  savedReply.extend({ type: z.literal('reply') }),
  z.strictObject({ type: z.literal('end') }),
]);

export type ReplayLine = z.output<typeof replayLine>;
export type AttemptLine = z.output<typeof attemptLine>;
/** Which attempt some replies belong to. */
export type Label = Omit<AttemptLine, 'type' | 'event'>;
export type Side = Label['side'];
type Change = Pick<z.output<typeof requestLine>, 'keep' | 'keepChars' | 'messages'>;

export const scenarioKey = ({ evaluation, side, scenario }: Label): string =>
  JSON.stringify([evaluation, side ?? '', scenario]);

/** A shorter common opening saves nothing, and makes the message harder to read. */
const FEWEST_CHARS_KEPT = 60;

/** A template, a judge and a simulated user have the whole conversation in one message, hence `keepChars`. */
export function changeFrom(before: SavedMessage[], messages: SavedMessage[]): Change {
  const written = (list: SavedMessage[]): string[] => list.map((message) => JSON.stringify(message));
  const kept = commonStart(written(before), written(messages));
  const keep = kept || undefined;
  const [first, ...rest] = messages.slice(kept);
  if (!first) return { keep, messages: [] };
  const keepChars = head(first.content, commonStart(before[kept]?.content ?? '', first.content)).length;
  if (keepChars < FEWEST_CHARS_KEPT) return { keep, messages: [first, ...rest] };
  return { keep, keepChars, messages: [{ ...first, content: first.content.slice(keepChars) }, ...rest] };
}

export function applyChange(before: SavedMessage[], change: Change): SavedMessage[] {
  const { keep = 0, keepChars = 0, messages } = change;
  const opening = before[keep]?.content.slice(0, keepChars) ?? '';
  const added = messages.map((each, index) => (index ? each : { ...each, content: opening + each.content }));
  return [...before.slice(0, keep), ...added];
}
