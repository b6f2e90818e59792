import type { Tool } from '../agent/tool.ts';
import type { BuiltinDefinitions, BuiltinName } from '../definitions/builtins.ts';
import { builtinTools } from '../integrations/builtins.ts';
import { buildTool } from './build-tool.ts';
import type { Origin } from './origin.ts';

export const BUILTIN_NAMES = Object.keys(builtinTools) as BuiltinName[];

/** `definition` is undefined when the project has no settings for it. */
export function builtinTool<Name extends BuiltinName>(
  name: Name,
  definition: Partial<BuiltinDefinitions[Name]> | undefined,
  origin: Origin,
): Tool {
  const { input, description, readOnly, isPure, build } = builtinTools[name];
  const execute = build(definition ?? {}, origin);
  return buildTool(name, { ...definition, input }, origin, () => ({
    description,
    readOnly,
    isPure,
    execute,
    builtin: true,
  }));
}
