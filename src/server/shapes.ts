/** Shapes that the answers of several routes share, for the OpenAPI document. */
import * as z from 'zod';

export const pageShape = (item: z.ZodType): z.ZodType =>
  z.object({ items: z.array(item), next: z.string().nullable().describe('The cursor of the next page.') });

export const idShape = z.object({ id: z.string() });

export const usageShape = z
  .object({
    inputTokens: z.number(),
    outputTokens: z.number(),
    cachedInputTokens: z.number().optional(),
    cacheWriteTokens: z.number().optional(),
    estimated: z.boolean().optional(),
    cost: z.number().optional(),
  })
  .meta({ id: 'usage' });

export const callShape = z
  .looseObject({
    id: z.string(),
    tool: z.string(),
    ok: z.boolean(),
    simulated: z.boolean(),
    input: z.unknown().optional(),
    output: z.unknown().optional(),
    error: z.string().optional(),
    parentId: z.string().optional(),
  })
  .meta({ id: 'call' });
