/** Reads the values of flags, and refuses one that is given twice. */
import { type Command, InvalidArgumentError } from 'commander';

export const DEFAULT_PORT = 7420;

export const wholeNumber =
  (most: number, least = 1) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

export function rate(text: string): number {
  const value = /^\d*\.?\d+%?$/.test(text)
    ? Number.parseFloat(text) / (text.endsWith('%') ? 100 : 1)
    : Number.NaN;
  if (value <= 1) return value;
  throw new InvalidArgumentError('Give a rate from 0 to 1, such as 0.9, or a percentage, such as 90%.');
}

export function margin(text: string): number {
  const value = rate(text);
  if (value > 0 && value < 1) return value;
  throw new InvalidArgumentError('Give a margin above 0 and below 1, such as 0.05.');
}

export function amount(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number above 0, such as 2.50.');
}

export const collect = (name: string, names: string[] = []): string[] => [...names, name];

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
