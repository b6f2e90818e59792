import type * as z from 'zod';
import { name } from './values.ts';

/** The settings that are particular to this kind of connector. */
export const openapiSettings = { spec: name, baseUrl: name.optional() };

export type OpenapiDefinition = z.output<z.ZodObject<typeof openapiSettings>>;
