import type { BuiltinName } from '../definitions/builtins.ts';
import { EnsayoError } from '../definitions/errors.ts';

/** For a built-in tool that is really called without a setting that it needs. */
export const missingSetting = (tool: BuiltinName, what: string): EnsayoError =>
  new EnsayoError(
    'missing_setting',
    `"${tool}" is not set up. Set ${what}: under builtins.${tool} in the project file, or in builtinTool('${tool}', { … }).`,
  );
