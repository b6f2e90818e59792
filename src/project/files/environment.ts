/** `${NAME}` in a project file: from the environment, or else from `.env` beside the file. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseEnv } from 'dotenv';
import { EnsayoError } from '../../definitions/errors.ts';
import { mapValues, own } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import { type Origin, programSecrets } from '../origin.ts';
import { readTextFile, shownPath } from './text-file.ts';

export const VARIABLE = /\$\$\{|\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

const UNQUOTED_SETTING = /^[ \t]*(?:export[ \t]+)?[\w.-]+[ \t]*=(?![ \t]*["'`]).*/gm;

/** dotenv would cut a password at its `#`. As in a shell, a comment starts only after a space. */
function variablesIn(text: string): Record<string, string> {
  const masked = text.replace(UNQUOTED_SETTING, (line) => line.replace(/(?<=\S)#/g, '\0'));
  return mapValues(parseEnv(masked), (value) => value.replaceAll('\0', '#'));
}

/** Neither the environment nor `.env` is read until a setting is. */
export function fileOrigin(folder: string): Origin {
  const file = join(folder, '.env');
  let saved: NodeJS.Dict<string> | undefined;

  function lookUp(name: string, fallback: string | undefined): string {
    const fromFile = (): string | undefined => {
      saved ??= existsSync(file) ? variablesIn(readTextFile(file)) : {};
      return own(saved, name);
    };
    const value = own(process.env, name) || fromFile() || (fallback ?? own(process.env, name) ?? fromFile());
    if (value !== undefined) return value;
    throw new EnsayoError(
      'missing_variable',
      reason('files.variableNotSet', { name, file: shownPath(file) }),
    );
  }

  const expand: Origin['expand'] = (setting, onVariable) =>
    setting.replace(VARIABLE, (_, name: string | undefined, fallback: string | undefined, offset: number) => {
      if (name === undefined) return '${';
      const value = lookUp(name, fallback);
      onVariable?.(value, setting.slice(0, offset), name);
      return value;
    });

  return { folder, secrets: programSecrets, expand };
}
