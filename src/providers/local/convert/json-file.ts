import type { z } from 'zod';
import { messageOf } from '../../../definitions/errors.ts';
import { damaged } from './problem.ts';

/** Gives the text of one of a model's small files, or undefined if the model has no such file. */
export type ReadFile = (name: string) => Promise<string | undefined>;

export function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw damaged(`${name} is not JSON (${messageOf(error)})`);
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
  throw damaged(`${name} has no usable "${issue?.path.join('.')}" (${issue?.message})`);
}

/** A file that is missing reads as `fallback`, if there is one. */
export async function readJson<Schema extends z.ZodType>(
  read: ReadFile,
  name: string,
  schema: Schema,
  fallback?: string,
): Promise<z.output<Schema>> {
  const text = (await read(name)) ?? fallback;
  if (text === undefined) throw damaged(`it has no ${name}`);
  return checked(name, schema, parseJson(name, text));
}
