/**
 * What stands in a loaded setting for a variable that had no value. As in a project file, that matters only once the
 * setting is needed. No mark is ever looked up in the environment.
 */
import { EnsayoError } from '../../definitions/errors.ts';
import { reason } from '../../definitions/reason.ts';

export const MARK = /\$\{(\w+) is (not set|empty)\}/g;

export const unsetMark = (name: string): string => `\${${name} is not set}`;

/** For a variable that is the whole setting, since most settings cannot be stored empty. */
export const emptyMark = (name: string): string => `\${${name} is empty}`;

export const withoutMarks = (setting: string): string =>
  setting.replace(MARK, (_, name: string, state: string) => {
    if (state === 'empty') return '';
    throw new EnsayoError('missing_variable', reason('entries.variableNotSet', { variable: name }));
  });
