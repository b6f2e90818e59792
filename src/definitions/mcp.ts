import * as z from 'zod';
import { failsWith } from './parse.ts';
import { reason } from './reason.ts';
import { auth, headers } from './tool-face.ts';
import { milliseconds, name, secret } from './values.ts';

const variableName = z.string().regex(/^[^=\s\0]+$/, failsWith(reason('definitions.variableName')));

/** The settings that are particular to this kind of connector. */
export const mcpSettings = {
  command: z
    .array(z.string())
    .min(1)
    .optional()
    .describe(
      "The program that serves MCP on stdio, and its arguments. It runs without a shell, in the project's folder or, from the library, in the working directory. Output that is not MCP is taken as its log. On Windows, start a .cmd file such as npx as [cmd, /c, npx, …].",
    ),
  env: z
    .record(variableName, secret)
    .optional()
    .describe(
      'Variables for the command. It inherits only HOME, LOGNAME, PATH, SHELL, TERM and USER, or their like on Windows, so pass anything else here, a proxy included.',
    ),
  url: name.optional().describe('In place of command: the address of a server that speaks Streamable HTTP.'),
  headers: headers.optional(),
  auth: auth.optional(),
  startTimeoutMs: milliseconds
    .min(1)
    .optional()
    .describe('How long the server may take to start, and then to list its tools. 30,000 by default.'),
};

export type McpDefinition = z.output<z.ZodObject<typeof mcpSettings>>;
