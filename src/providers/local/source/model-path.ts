import { existsSync, statSync } from 'node:fs';

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** Splits `folder:Q4_0`. A path that exists as it is written is not split. */
export function splitModelPath(source: string): { path: string; quantisation?: string } {
  const [, path, quantisation] = /^(.+):(\w+)$/s.exec(source) ?? [];
  return path && !existsSync(source) ? { path, quantisation } : { path: source };
}
