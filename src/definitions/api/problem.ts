/** Every refusal is a problem in the form of RFC 9457, which names the field at fault and the fix. */
import * as z from 'zod';
import { reasonSchema } from '../records/values.ts';

export const problemSchema = z
  .object({
    type: z.literal('about:blank'),
    title: z.string(),
    status: z.int(),
    code: z.string().describe('Stable, for programs.'),
    detail: z.string().describe('The cause and the fix.'),
    detailData: reasonSchema.optional(),
    errors: z.array(
      z.object({
        field: z.string(),
        path: z.array(z.union([z.string(), z.int()])),
        message: z.string(),
        messageData: reasonSchema.optional(),
      }),
    ),
    error: z
      .object({ message: z.string(), type: z.string(), code: z.string(), param: z.string().nullable() })
      .optional()
      .describe("Under /v1/ alone: the same again, where OpenAI's clients look for it."),
  })
  .meta({ id: 'problem' });

export type ProblemDetails = z.output<typeof problemSchema>;
