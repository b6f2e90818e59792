/** Every request to a model in an attempt, and every reply. */
import * as z from 'zod';
import { anyJson, anyJsonObject, reasonSchema, usageSchema } from './values.ts';

export const savedCallSchema = z.strictObject({
  id: z.string(),
  tool: z.string(),
  /** JSON text, as the model wrote it. */
  input: z.string(),
});

export const savedMessageSchema = z.strictObject({
  role: z.enum(['system', 'user', 'assistant', 'tool']),
  content: z.string(),
  calls: z.array(savedCallSchema).optional(),
  callId: z.string().optional(),
});

export const messageChangeSchema = z.object({
  /** The request opens with this many messages of the earlier one. */
  keep: z.int().optional(),
  /** The first of `messages` opens with this many characters of the one that was in its place. */
  keepChars: z.int().optional(),
  messages: z.array(savedMessageSchema),
});

export const requestSetupSchema = z.object({
  model: z.string(),
  /** Those of the model that shape a reply. */
  settings: anyJson.optional(),
  protocol: z.enum(['xml', 'native']),
  /** The system message that opens the request. */
  prompt: z.string().optional(),
  /** With the native protocol only. With XML, the prompt has them. */
  tools: z
    .array(z.object({ name: z.string(), description: z.string(), parameters: anyJsonObject }))
    .optional(),
  outputSchema: anyJsonObject.optional(),
});

const askerSchema = z.object({
  role: z.enum(['agent', 'judge', 'user', 'simulation']),
  /** The tool that a nested agent is, or that a simulation answers for. */
  tool: z.string().optional(),
  /** The node of a flow. */
  node: z.string().optional(),
});

const writtenReplySchema = z.object({
  /** As it was written, tags and all. */
  text: z.string(),
  /** Reasoning, whether it came apart from the text or inside it. */
  thought: z.string().optional(),
  /** Those that came through the provider's own tool calling. */
  calls: z.array(savedCallSchema).optional(),
  /** The token limit, or a filter, ended it. */
  cutOff: z.literal(true).optional(),
  usage: usageSchema.optional(),
});

export const rejectedCallSchema = z.object({
  /** As the model wrote it, if there is no such tool. */
  tool: z.string(),
  input: anyJson.optional(),
});

export const exchangeSchema = messageChangeSchema.extend({
  /** The part that the model was asked to play. */
  asker: askerSchema,
  /** From 1. The simulated user speaks between steps, and has none. */
  step: z.int().optional(),
  /** An index in the transcript's `setups`. */
  setup: z.int(),
  /** An index in the transcript's `exchanges`. */
  extends: z.int().optional(),
  /** Beside an `error`, it is what had arrived by then. */
  reply: writtenReplySchema.optional(),
  /** Why the reply was not acted on, and the calls that could be made out in it. */
  rejection: z
    .object({ reason: z.string(), reasonData: reasonSchema.optional(), calls: z.array(rejectedCallSchema) })
    .optional(),
  /** Why there is no whole reply. */
  error: z.string().optional(),
  errorData: reasonSchema.optional(),
});

export const transcriptSchema = z
  .object({
    setups: z.array(requestSetupSchema),
    /** In the order in which the requests were made. */
    exchanges: z.array(exchangeSchema),
  })
  .meta({
    id: 'transcript',
    description:
      'In an exchange, "setup" is an index in "setups", and "extends" is the index of an earlier exchange. ' +
      'The request opens with "keep" messages of that exchange, and goes on with "messages". ' +
      'The first of those opens with "keepChars" characters of the message that was in its place.',
  });
