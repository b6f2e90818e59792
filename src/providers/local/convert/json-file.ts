import type { z } from 'zod';
import { causeOf, theirWords } from '../../../definitions/failures.ts';
import { type ReasonOrText, reason } from '../../../definitions/reason.ts';
import { damaged } from './problem.ts';

/** Gives the text of one of a model's small files, or undefined if the model has no such file. */
export type ReadFile = (name: string) => Promise<string | undefined>;

export function parseJson(name: ReasonOrText, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw damaged(reason('local.notJson', { file: name, cause: causeOf(error) }));
  }
}

export function checked<Schema extends z.ZodType>(
  name: string,
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw damaged(
    reason('local.unusableSetting', {
      file: name,
      setting: issue?.path.join('.') ?? '',
      cause: theirWords(issue?.message ?? ''),
    }),
  );
}

/** A file that is missing reads as `fallback`, if there is one. */
export async function readJson<Schema extends z.ZodType>(
  read: ReadFile,
  name: string,
  schema: Schema,
  fallback?: string,
): Promise<z.output<Schema>> {
  const text = (await read(name)) ?? fallback;
  if (text === undefined) throw damaged(reason('local.lacksFile', { file: name }));
  return checked(name, schema, parseJson(name, text));
}
