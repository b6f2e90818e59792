/** Lets a Zod schema take JSON's numbers: any integer for `z.bigint()`, and a long one for `z.number()`. */

import type * as z from 'zod';
import { fitNumbers } from '../definitions/fit-numbers.ts';
import type { Json } from '../definitions/json.ts';
import { longNumbersIn, valueAt } from '../definitions/json-parts.ts';
import { reason } from '../definitions/reason.ts';
import type { StandardResult, StandardSchema } from '../definitions/values.ts';
import { issueWith } from './schema-faults.ts';

/** Zod has no JSON Schema for a bigint. */
export const bigintsAsIntegers = {
  unrepresentable: ({ zodSchema }) => {
    const { def } = zodSchema._zod;
    return def.type === 'bigint' ? { type: 'integer' } : 'throw';
  },
} satisfies z.core.ToJSONSchemaParams;

export async function validateExactly(schema: StandardSchema, value: Json): Promise<StandardResult<unknown>> {
  const standard = schema['~standard'];
  const first = await standard.validate(value);
  const fitted = first.issues && fitNumbers(value, first.issues);
  const result = fitted === undefined ? first : await standard.validate(fitted);
  if (result.issues) return result;
  const made = { it: result.value };
  for (const [path, integer] of longNumbersIn(value)) {
    if (typeof integer !== 'bigint') continue;
    const holder = valueAt(made, ['it', ...path].slice(0, -1)) as Record<string, unknown> | undefined;
    const key = path.at(-1) ?? 'it';
    if (holder && valueAt(holder, [key]) === Number(integer)) holder[key] = integer;
    // A transform has made something else of the nearest number, and that cannot be put right.
    else if (typeof valueAt(fitted, path) === 'number')
      return { issues: [issueWith(reason('validation.wouldRound'), path)] };
  }
  return { value: made.it };
}
