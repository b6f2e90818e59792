import type * as z from 'zod';
import { settings } from './parse.ts';
import { toolPolicy } from './tool-face.ts';

export const builtins = settings({
  calculator: settings(toolPolicy).optional(),
  current_time: settings(toolPolicy).optional(),
});

export type BuiltinsDefinition = z.output<typeof builtins>;
export type BuiltinName = keyof BuiltinsDefinition;
