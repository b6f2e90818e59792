import type * as z from 'zod';
import { type BuiltinName, builtinSettings } from '../definitions/builtins.ts';
import { invalid, within } from '../definitions/errors.ts';
import { noSuchName } from '../definitions/names.ts';
import { parse } from '../definitions/parse.ts';
import { BUILTIN_NAMES, builtinTool as build } from '../project/build-tool.ts';
import { codeOrigin } from '../project/origin.ts';
import { type Tool, toHandle } from './handles.ts';

/** A built-in tool with settings or a simulated version. For one with neither, its name in `tools` is enough. */
export function builtinTool<Name extends BuiltinName>(
  name: Name,
  settings?: z.input<(typeof builtinSettings)[Name]>,
): Tool {
  if (!BUILTIN_NAMES.includes(name)) throw invalid([], noSuchName('builtin', String(name), BUILTIN_NAMES));
  const schema = builtinSettings[name as BuiltinName];
  return toHandle(
    within([name], () => build<BuiltinName>(name, parse(schema, settings ?? {}), codeOrigin())),
  );
}
