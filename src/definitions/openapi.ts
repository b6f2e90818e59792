import * as z from 'zod';
import { reference } from './references.ts';
import { auth, headers } from './tool-face.ts';
import { name } from './values.ts';

/** The settings that are particular to this kind of connector. */
export const openapiSettings = {
  spec: reference('files').describe('The document, in JSON or YAML: a file or an http(s) address.'),
  specHeaders: headers.optional().describe('Sent when the document itself is fetched.'),
  baseUrl: name.optional().describe("Replaces the document's whole server URL."),
  headers: headers.optional(),
  auth: auth.optional(),
  allowRefs: z
    .array(name)
    .optional()
    .describe('The files, folders and addresses that the document may read through $ref.'),
};

export type OpenapiDefinition = z.output<z.ZodObject<typeof openapiSettings>>;
