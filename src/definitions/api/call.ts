import * as z from 'zod';
import { callFailureSchema, callSuccessSchema, startedCallSchema } from '../records/call.ts';

/** A call as one person may see it. It may be under way, and its input and result may be hidden from them. */
export const callViewSchema = startedCallSchema
  .partial({ input: true })
  .extend({
    ...callSuccessSchema.partial().shape,
    ...callFailureSchema.partial().shape,
    ok: z.boolean().optional().describe('Missing while it is under way.'),
    hidden: z.literal(true).optional().describe('The caller may not use its tool.'),
  })
  .meta({ id: 'call' });

export type CallView = z.output<typeof callViewSchema>;
