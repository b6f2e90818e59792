/** `ensayo.lock.json`: the accepted version of each connector's actions. */
import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LOCK_FORMAT, type Lock, lock as lockSchema } from '../../definitions/connector.ts';
import { EnsayoError, mapProblems, messageOf } from '../../definitions/errors.ts';
import { isObject, parseJson, writeJson } from '../../definitions/json.ts';
import { inMib, limits } from '../../definitions/limits.ts';
import { parse } from '../../definitions/parse.ts';
import { faultInFile, readTextFile, shownPath } from './text-file.ts';

export const lockPath = (folder: string): string => join(folder, 'ensayo.lock.json');

export function readLock(folder: string): Lock {
  const file = lockPath(folder);
  if (!existsSync(file)) return { format: LOCK_FORMAT, connectors: {} };
  const value = parseJson(readTextFile(file, limits.lockBytes));
  if (!isObject(value)) {
    throw faultInFile(file, 'This is not valid JSON. Restore it, or delete it and run "ensayo sync".');
  }
  try {
    parse(lockSchema.pick({ format: true }), { format: value.format });
    return parse(lockSchema, value);
  } catch (error) {
    throw mapProblems(error, (problem) => ({ ...problem, place: shownPath(file) }));
  }
}

/** The file is replaced whole or not at all. */
export function writeLock(folder: string, lock: Lock): void {
  const file = lockPath(folder);
  try {
    const text = `${writeJson(lock, 2)}\n`;
    if (Buffer.byteLength(text) > limits.lockBytes)
      throw new Error(`it would pass the limit of ${inMib(limits.lockBytes)}.`);
    writeFileSync(`${file}.new`, text);
    renameSync(`${file}.new`, file);
  } catch (error) {
    throw new EnsayoError('cannot_save', `${shownPath(file)} cannot be saved: ${messageOf(error)}`);
  }
}
