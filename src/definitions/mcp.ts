import * as z from 'zod';
import { name } from './values.ts';

/** The settings that are particular to this kind of connector. */
export const mcpSettings = { command: z.array(name).optional(), url: name.optional() };

export type McpDefinition = z.output<z.ZodObject<typeof mcpSettings>>;
