import type { Command } from 'commander';
import { collect } from './flag-values.ts';

/** Commander keeps only the last value of a flag. This makes a second one a usage error, in every command. */
export function refuseRepeatedFlags(command: Command): void {
  for (const option of command.options) {
    const takesOneValue =
      (option.required || option.optional) && !option.variadic && option.parseArg !== collect;
    if (!takesOneValue) continue;
    let times = 0;
    command.on(`option:${option.name()}`, () => {
      if (++times > 1)
        command.error(`error: ${option.long} takes one value, and was given twice. Give it once.`);
    });
  }
  for (const inner of command.commands) refuseRepeatedFlags(inner);
}
