import * as z from 'zod';
import { settings } from './parse.ts';
import { type JsonSchema, json, name } from './values.ts';

const jsonSchema = z.record(z.string(), z.unknown()) as z.ZodType<JsonSchema>;

/** One of a connector's tools, as its source describes it and as a lock file keeps it. */
export const action = settings({
  /** Its own name, as the source spells it. The connector makes a tool's name of it. */
  name,
  description: z.string(),
  /** The schema of an object, with every reference inside it. */
  input: jsonSchema,
  output: jsonSchema.optional(),
  /** Its method is GET. That is only the document's claim that it changes nothing. */
  readOnly: z.boolean(),
  /** Its MCP server makes the same claim, with `readOnlyHint`. */
  claimsReadOnly: z.boolean().optional(),
  /** Whatever else its source needs in order to call it. It holds no secret. */
  request: json.optional(),
});

export type Action = z.output<typeof action>;

/** Whether its source says that it changes nothing. Some APIs write on a GET, so a person has to confirm it. */
export const claimsReadOnly = (action: Action): boolean => action.readOnly || action.claimsReadOnly === true;
