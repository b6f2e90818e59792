/** From the name of a local model to a GGUF file on disk. */
import type { DownloadProgress } from '../../../agent/model.ts';
import { messageOf } from '../../../definitions/errors.ts';
import { ModelProblem } from '../convert/problem.ts';

export const isHubModel = (source: string): boolean => source.startsWith('hf:');

/**
 * `source` is an `hf:` name, or the absolute path of a file or a folder. What must be downloaded or converted is,
 * once. Its errors go on from `The local model "NAME" …`.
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
    throw error instanceof ModelProblem ? error : new ModelProblem(`could not be read: ${messageOf(error)}.`);
  }
}
