import * as z from 'zod';
import { settings } from './parse.ts';
import { toolFace } from './tool-face.ts';
import { name } from './values.ts';

export const sqlTool = settings({
  type: z.literal('sql'),
  ...toolFace,
  connection: name,
  query: name.optional(),
});

export type SqlToolDefinition = z.output<typeof sqlTool>;

/** What a database tool asks, without where: all that a sandbox needs to ask the same of a copy. */
export interface SqlStatement {
  query: string | undefined;
  readOnly: boolean;
}
