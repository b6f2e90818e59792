import * as z from 'zod';
import { settings } from './parse.ts';
import { name } from './values.ts';

export const externalAgent = settings({
  type: z.literal('external'),
  tools: z.array(name).default([]),
  command: z.array(name).optional(),
  url: name.optional(),
});

export type ExternalAgentDefinition = z.output<typeof externalAgent>;
