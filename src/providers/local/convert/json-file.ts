import type { z } from 'zod';
import { causeOf, theirWords } from '../../../definitions/failures.ts';
import type { ReasonOrText } from '../../../definitions/reason.ts';
import { damaged } from './problem.ts';

/** Gives the text of one of a model's small files, or undefined if the model has no such file. */
export type ReadFile = (name: string) => Promise<string | undefined>;

export function parseJson(name: ReasonOrText, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw damaged('local.notJson', { file: name, cause: causeOf(error) });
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
  const setting = issue?.path.join('.') ?? '';
  throw damaged('local.unusableSetting', { file: name, setting, cause: theirWords(issue?.message ?? '') });
}

/** A file that is missing reads as `fallback`, if there is one. */
export async function readJson<Schema extends z.ZodType>(
  read: ReadFile,
  name: string,
  schema: Schema,
  fallback?: string,
): Promise<z.output<Schema>> {
  const text = (await read(name)) ?? fallback;
  if (text === undefined) throw damaged('local.lacksFile', { file: name });
  return checked(name, schema, parseJson(name, text));
}
