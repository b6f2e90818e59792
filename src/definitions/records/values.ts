/** Small schemas that several records share. */
import * as z from 'zod';
import type { Json, JsonObject } from '../json.ts';
import type { Reason, ReasonOrText } from '../reason.ts';

/**
 * As `z.object`, but the comments on its fields reach the published types. They reach them only within one file, and
 * not through `extend`. So a record spreads another's `shape`, and nests one from another file by its named type.
 */
export const record = <Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodObject<Shape> =>
  z.object(shape);

export const anyJson = z.unknown() as z.ZodType<Json>;
export const anyJsonObject: z.ZodType<JsonObject> = z.record(z.string(), anyJson);

/** TypeScript cannot infer the type of a schema that holds itself, so this one is checked against `Reason`. */
export const reasonSchema: z.ZodType<Reason> = z
  .object({
    code: z.string(),
    get values() {
      return z.record(z.string(), z.union([reasonOrText, z.number(), z.array(reasonOrText)])).optional();
    },
  })
  .meta({ id: 'reason', description: 'The English text beside it, as a code and its values.' });

export const reasonOrText: z.ZodType<ReasonOrText> = z.union([reasonSchema, z.string()]);

export const warningFields = {
  warnings: z.array(z.string()),
  /** The same warnings as data, in the same order. */
  warningsData: z.array(reasonOrText).optional(),
};

export const optionalWarningFields = { ...warningFields, warnings: warningFields.warnings.optional() };

/** The lowest value and the highest. */
export const intervalSchema = z.tuple([z.number(), z.number()]);

const usageObject = record({
  /** All that the model read, cached or not. */
  inputTokens: z.number(),
  /** All that it wrote, its reasoning included. */
  outputTokens: z.number(),
  /** Those of `inputTokens` that were read from the provider's cache. */
  cachedInputTokens: z.number().optional(),
  /** Those of `inputTokens` that were written to the provider's cache. */
  cacheWriteTokens: z.number().optional(),
  /** The provider gave no figures for some reply, so its tokens were worked out from its length. */
  estimated: z.boolean().optional(),
  /** In the currency of the models' `price`. */
  cost: z.number().optional(),
});

export interface Usage extends z.output<typeof usageObject> {}

export const usageSchema: z.ZodType<Usage> = usageObject.meta({ id: 'usage' });
