/** A call to a tool, and the events of a step. */
import * as z from 'zod';
import { anyJson, reasonSchema, record } from './values.ts';

export const startedCallSchema = record({
  id: z.string(),
  tool: z.string(),
  input: anyJson,
  simulated: z.boolean(),
  /** The call that started the agent which made this one. */
  parentId: z.string().optional(),
  /** The other tool that answered in a rehearsal. */
  answeredBy: z.string().optional(),
});

export const callSuccessSchema = record({
  ok: z.literal(true),
  output: anyJson,
  truncated: z.boolean().optional(),
});

export const callFailureSchema = record({
  ok: z.literal(false),
  error: z.string(),
  errorData: reasonSchema.optional(),
  /** The tool was never run: its input was not valid, or the call was refused or stopped first. */
  notMade: z.literal(true).optional(),
  /** The tool may write, and no result came that says whether it did. */
  effectUnknown: z.literal(true).optional(),
  /** It is still under way, or was when its step was cut off. */
  unfinished: z.literal(true).optional(),
});

/** Lets a program read `call.output` or `call.error` without first looking at `call.ok`. */
const absent = z.never().optional();

export const callEndSchema = z.discriminatedUnion('ok', [
  record({
    ...callSuccessSchema.shape,
    error: absent,
    errorData: absent,
    notMade: absent,
    effectUnknown: absent,
    unfinished: absent,
  }),
  record({ ...callFailureSchema.shape, output: absent }),
]);

export const callSchema = z.intersection(startedCallSchema, callEndSchema);

export const stepEventSchema = z.discriminatedUnion('type', [
  record({
    /** The next piece of the answer. */
    type: z.literal('text'),
    text: z.string(),
  }),
  record({
    /** The text so far turned out not to be the answer. Drop it. */
    type: z.literal('retract'),
  }),
  record({ type: z.literal('thought'), text: z.string(), textData: reasonSchema.optional() }),
  record({ type: z.literal('call'), call: startedCallSchema }),
  record({ type: z.literal('observation'), call: callSchema }),
  record({
    type: z.literal('unreadable'),
    reason: z.string(),
    reasonData: reasonSchema.optional(),
    raw: z.string(),
  }),
]);
