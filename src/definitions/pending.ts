/** A paused step, as it is stored. */
import * as z from 'zod';
import { failsWith, settings } from './parse.ts';
import { reason } from './reason.ts';
import type { Call, Usage } from './records.ts';
import { json, message } from './values.ts';

export const PENDING_FORMAT = 1;

const toolCall = settings({ tool: z.string(), input: json, nativeId: z.string().optional() });

/** Where one agent's loop, or one flow, stands. */
const frame = settings({
  messages: z.array(message),
  /** The index in `messages` of the step's input. */
  start: z.int().min(0),
  iterations: z.int().min(0),
  raw: z.string(),
  /** The calls of the last reply that have not finished. The first is the one that paused. */
  calls: z.array(toolCall),
  /** The id of that call, if it had started: it is an agent, and the next frame is that agent's. */
  startedId: z.string().optional(),
  /** In a flow: the response of each node that has finished. */
  responses: z.array(json).optional(),
});

export const pending = settings({
  format: z.literal(
    PENDING_FORMAT,
    failsWith(reason('definitions.pendingFormat', { format: PENDING_FORMAT })),
  ),
  /** The call that waits for approval. */
  call: toolCall,
  /** Outermost agent first. */
  frames: z.array(frame).min(1),
  toolsUsed: z.array(z.looseObject({ id: z.string() })) as unknown as z.ZodType<Call[]>,
  usage: z.looseObject({ inputTokens: z.number(), outputTokens: z.number() }) as z.ZodType<Usage>,
  /** The path of each text that stands for a long number. */
  longNumbers: z.array(z.array(z.string())).optional(),
});

export const decision = settings({ approved: z.boolean(), reason: z.string().optional() });

export type ToolCall = z.output<typeof toolCall>;
export type Frame = z.output<typeof frame>;
export type Pending = z.output<typeof pending>;
export type Decision = z.output<typeof decision>;
