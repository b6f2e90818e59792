/** From the name of a local model to a GGUF file on disk. */

import { existsSync, statSync } from 'node:fs';
import type { DownloadProgress } from '../../../agent/model.ts';
import { CallFailure, causeOf, failure } from '../../../definitions/failures.ts';
import { isHubModel } from '../../../definitions/model.ts';

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** Splits `folder:Q4_0`. A path that exists as it is written is not split. */
export function splitModelPath(source: string): { path: string; quantisation?: string } {
  const [, path, quantisation] = /^(.+):(\w+)$/s.exec(source) ?? [];
  return path && !existsSync(source) ? { path, quantisation } : { path: source };
}

/**
 * `source` is an `hf:` name, or the absolute path of a file or a folder. A model is downloaded or converted
 * only the first time. An error's message is the rest of a sentence that starts with `The local model "NAME" …`.
 */
export async function modelFile(
  source: string,
  onProgress?: (progress: DownloadProgress) => void,
): Promise<string> {
  const find = isHubModel(source)
    ? (await import('./from-hub.ts')).fileFromHub
    : (await import('./from-path.ts')).fileFromPath;
  try {
    return await find(source, (stage, doneBytes, totalBytes) =>
      onProgress?.({ model: source, stage, doneBytes, totalBytes }),
    );
  } catch (error) {
    throw error instanceof CallFailure ? error : failure('local.notRead', { cause: causeOf(error) });
  }
}
