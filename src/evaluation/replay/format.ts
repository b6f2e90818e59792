/** The lines of a replay file. A request is written as a change to the one before. */

import * as z from 'zod';
import { writeJson } from '../../definitions/json.ts';
import { savedMessageSchema } from '../../definitions/records/transcript.ts';
import { json } from '../../definitions/values.ts';
import { type Exchange, savedReply } from './exchange.ts';
import { type SavedCall, savedCall } from './saved-call.ts';

export const REPLAY_FORMAT = 2;

/** Format 1 is the same, but has no line for a real call. */
export const READABLE_FORMATS = [1, REPLAY_FORMAT];

const attemptLine = z.strictObject({
  type: z.literal('attempt'),
  evaluation: z.string(),
  side: z.enum(['baseline', 'candidate']).optional(),
  scenario: z.string(),
  repeat: z.int().min(1),
  retry: z.boolean().optional(),
  /** In a journal only, where attempts are interleaved: it goes on, or it was stopped or got no reply to a request. */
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
  messages: z.array(savedMessageSchema),
});

export const replayLine = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('replay'), format: z.literal(READABLE_FORMATS) }),
  z.strictObject({ type: z.literal('shared'), digest: z.string(), value: json }),
  attemptLine,
  requestLine,
  savedReply.extend({ type: z.literal('reply') }),
  savedCall.extend({ type: z.literal('call') }),
  z.strictObject({ type: z.literal('end') }),
]);

export type ReplayLine = z.output<typeof replayLine>;
export type LabelLine = z.output<typeof attemptLine>;
/** Which attempt some replies belong to. */
export type AttemptLabel = Omit<LabelLine, 'type' | 'event'>;

/** The models' replies and the real calls' results in one attempt. */
export interface AttemptRecording {
  exchanges: Exchange[];
  calls: SavedCall[];
}

export const scenarioKey = ({ evaluation, side, scenario }: AttemptLabel): string =>
  writeJson([evaluation, side ?? '', scenario]);
