import * as z from 'zod';
import { reference } from './references.ts';
import { auth, headers } from './tool-face.ts';
import { name } from './values.ts';

/** The settings that are particular to this kind of connector. */
export const openapiSettings = {
  spec: reference('files').describe('The document, in JSON or YAML: a file or an http(s) address.'),
  specHeaders: headers
    .optional()
    .describe(
      'Headers for fetching the document, sent to its origin only. headers and auth are not sent then.',
    ),
  baseUrl: name
    .optional()
    .describe(
      "It replaces the document's whole server URL, path included. The default is the first server of the operation, its path or the document, with its variables at their defaults. A relative server starts at the document's address, so a document in a file then needs this.",
    ),
  headers: headers.optional(),
  auth: auth.optional(),
  allowRefs: z
    .array(name)
    .optional()
    .describe(
      'The files, folders and addresses that the document may read through $ref. An operation that refers to any other place is skipped, and no redirect or symbolic link can lead outside them. A reference must be a JSON pointer: $anchor and $id are not followed.',
    ),
};

export type OpenapiDefinition = z.output<z.ZodObject<typeof openapiSettings>>;
