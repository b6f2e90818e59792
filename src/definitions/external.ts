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
  tools: z.array(reference('use')).default([]),
  command: z.array(z.string()).min(1).optional().describe('A program and its arguments. No shell is used.'),
  env: z
    .record(z.string().regex(/^[^=\0]+$/, failsWith(reason('definitions.variableWithEquals'))), secret)
    .optional()
    .describe("Variables for the command, which inherits few of Ensayo's."),
  url: name.optional().describe('Where to send a chat-completions request.'),
  model: name.optional().describe('The "model" of that request.'),
  apiKey: secret.optional(),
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
