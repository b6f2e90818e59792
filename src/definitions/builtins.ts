import * as z from 'zod';
import { settings } from './parse.ts';
import { toolPolicy } from './tool-face.ts';
import { name, secret } from './values.ts';

/** Every setting is optional: a built-in tool that is only ever simulated needs none. */
export const builtinSettings = {
  web_search: settings({
    provider: z.enum(['searxng', 'brave', 'tavily']).optional(),
    url: name.optional().describe("The address of a SearXNG server, or one in place of Brave's or Tavily's."),
    apiKey: secret.min(1).optional(),
    maxResults: z.int().min(1).max(20).optional().describe('5 by default.'),
    ...toolPolicy,
  }),
  fetch_page: settings({
    allow: z
      .array(name)
      .optional()
      .describe('Private host names and addresses that may be read, on any port.'),
    ...toolPolicy,
  }),
  send_email: settings({
    url: name.optional().describe('smtp://user:password@host:port or smtps://…, in place of host and port.'),
    host: name.optional(),
    port: z.union([z.int().min(1).max(65_535), name]).optional(),
    user: name.optional(),
    password: secret.min(1).optional(),
    from: name.optional().describe('The sender: an address, or Name <address>.'),
    ...toolPolicy,
  }),
  calculator: settings(toolPolicy),
  current_time: settings(toolPolicy),
};

export const builtins = settings(builtinSettings).partial();

export type BuiltinName = keyof typeof builtinSettings;
export type BuiltinDefinitions = { [Name in BuiltinName]: z.output<(typeof builtinSettings)[Name]> };
