import type { Tool } from '../agent/tool.ts';
import type { BuiltinName, BuiltinsDefinition } from '../definitions/builtins.ts';
import { builtinTools } from '../integrations/builtins.ts';
import { buildTool } from './build-tool.ts';
import type { Origin } from './origin.ts';

export const BUILTIN_NAMES = Object.keys(builtinTools) as BuiltinName[];

/** `definition` is undefined when the project has no settings for it. */
export function builtinTool<Name extends BuiltinName>(
  name: Name,
  definition: BuiltinsDefinition[Name],
  origin: Origin,
): Tool {
  const { input, ...workings } = builtinTools[name];
  return buildTool(name, { ...definition, input }, origin, () => ({ ...workings, builtin: true }));
}
