import * as z from 'zod';
import { settings } from './parse.ts';
import { name } from './values.ts';

export const sandbox = settings({ type: z.literal('sandbox'), seed: name });

export type SandboxDefinition = z.output<typeof sandbox>;

/** A sandbox that is ready to answer. */
export interface SandboxSimulation {
  type: 'sandbox';
}
