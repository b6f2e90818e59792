import * as z from 'zod';
import { failsWith, issueOf, settings } from './parse.ts';
import { reason } from './reason.ts';
import { reference } from './references.ts';
import { headers } from './tool-face.ts';
import { milliseconds, name, secret } from './values.ts';

export const stepTimeoutMs = milliseconds
  .min(1)
  .default(600_000)
  .describe('The longest that one step may take.');

const ONLY_WITH = { env: 'command', model: 'url', apiKey: 'url', headers: 'url' } as const;

export const externalAgent = settings({
  type: z.literal('external'),
  tools: z.array(reference('use')).default([]).describe('The tools that the agent is lent.'),
  command: z
    .array(z.string())
    .min(1)
    .optional()
    .describe(
      "A program and its arguments. It is started for each step, in the project's folder and without a shell. Its standard error is shown only if it fails, and its whole process group ends with the step.",
    ),
  env: z
    .record(z.string().regex(/^[^=\0]+$/, failsWith(reason('definitions.variableWithEquals'))), secret)
    .optional()
    .describe(
      'Variables for the command. From Ensayo it inherits only the path, home, user, shell, locale, time zone and temporary folder.',
    ),
  url: name
    .optional()
    .describe(
      'In place of command: where to send a chat-completions request for each step. An address that ends in /v1 gets /chat/completions added. The request is never sent again, since the agent may have called tools.',
    ),
  model: name.optional().describe('The "model" of that request. The default is "agent".'),
  apiKey: secret.optional().describe('The key for that request.'),
  headers: headers.optional(),
  timeoutMs: stepTimeoutMs,
}).superRefine((agent, context) => {
  if ((agent.command === undefined) === (agent.url === undefined)) {
    context.addIssue(issueOf(reason('definitions.exactlyOne', { keys: ['command', 'url'] })));
    return;
  }
  for (const key of Object.keys(ONLY_WITH) as (keyof typeof ONLY_WITH)[]) {
    if (agent[key] === undefined || agent[ONLY_WITH[key]] !== undefined) continue;
    context.addIssue(issueOf(reason('definitions.goesWith', { key: ONLY_WITH[key] }), [key]));
  }
});

export type ExternalAgentDefinition = z.output<typeof externalAgent>;
