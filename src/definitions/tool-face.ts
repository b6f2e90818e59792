/** Settings that several kinds of tool share. */
import * as z from 'zod';
import { failsWith, settings } from './parse.ts';
import { reason } from './reason.ts';
import { simulation } from './simulation.ts';
import { milliseconds, name, schema, secret } from './values.ts';

/** What can be said of any tool, built-in ones included. */
export const toolPolicy = {
  approval: z.boolean().optional().describe('In live use, wait for a person before each call.'),
  readOnly: z
    .boolean()
    .optional()
    .describe(
      'The tool changes nothing, so a strict rehearsal may really call it. A sql tool is read-only unless this is false.',
    ),
  leaveOutOfTrials: z.boolean().optional().describe('The tool is not offered in either run of a trial.'),
  timeoutMs: milliseconds
    .min(1)
    .optional()
    .describe(
      'The longest that a call may take. The default is 60,000, but an agent that is used as a tool has no limit.',
    ),
  simulation: simulation.optional(),
};

export const toolFace = {
  description: z.string().optional().describe('Tells the model what the tool does.'),
  input: schema
    .optional()
    .describe(
      'A JSON Schema of its arguments, or in code a Zod schema. Without it, the tool takes text. Other arguments are refused, at any depth, unless you set additionalProperties (z.looseObject in Zod) or leave properties out.',
    ),
  output: schema
    .optional()
    .describe('A JSON Schema of its result. A fixed response that does not fit it gets a warning.'),
  ...toolPolicy,
};

export const auth = z
  .discriminatedUnion('type', [
    settings({ type: z.literal('bearer'), token: secret.min(1) }),
    settings({ type: z.literal('basic'), username: z.string(), password: secret }),
    settings({
      type: z.literal('key'),
      name,
      value: secret.min(1),
      in: z.enum(['header', 'query']).default('header'),
    }),
    settings({
      type: z.literal('oauth'),
      tokenUrl: name,
      clientId: name,
      clientSecret: secret.min(1),
      scope: z.string().optional(),
      sendAs: z
        .enum(['basic', 'form'])
        .default('basic')
        .describe('How the client sends its credentials to tokenUrl.'),
    }),
  ])
  .describe('The credentials to send. oauth fetches a token with client credentials.');

export const headers = z
  .record(
    z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, failsWith(reason('definitions.headerName'))),
    z.union([
      z.string(),
      settings({ value: z.string(), secret: z.literal(false) }).describe('A value that anyone may be shown.'),
    ]),
  )
  .describe(
    'Fixed headers. A value may be hidden as a secret, unless it is written { value: acme, secret: false }.',
  );

export type HeaderSettings = z.output<typeof headers>;

export const headerText = (setting: HeaderSettings[string]): string =>
  typeof setting === 'string' ? setting : setting.value;

export type Auth = z.output<typeof auth>;
export type ToolFaceDefinition = z.output<z.ZodObject<typeof toolFace>>;
