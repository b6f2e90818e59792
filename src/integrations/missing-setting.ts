import type { BuiltinName } from '../definitions/builtins.ts';
import { EnsayoError } from '../definitions/errors.ts';
import { type Reason, reason } from '../definitions/reason.ts';

/** For a built-in tool that is really called without a setting that it needs. */
export const missingSetting = (tool: BuiltinName, what: Reason): EnsayoError =>
  new EnsayoError('missing_setting', reason('builtins.notSetUp', { tool, what }));
