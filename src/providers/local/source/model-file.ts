/** From the name of a local model to a GGUF file on disk. */

import type { DownloadProgress } from '../../../agent/model.ts';
import { causeOf } from '../../../definitions/failures.ts';
import { isHubModel } from '../../../definitions/model.ts';
import { reason } from '../../../definitions/reason.ts';
import { ModelProblem } from '../convert/problem.ts';

/**
 * `source` is an `hf:` name, or the absolute path of a file or a folder. A model is downloaded or converted
 * only the first time. It throws a ModelProblem.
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
    throw error instanceof ModelProblem
      ? error
      : new ModelProblem(reason('local.notRead', { cause: causeOf(error) }));
  }
}
