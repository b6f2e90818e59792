/** A model as transformers saves it, whether in a folder or on a hub. */

import { open, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { CallFailure } from '../../../definitions/failures.ts';
import { type Reason, reason } from '../../../definitions/reason.ts';
import { type Conversion, type Description, describeModel } from '../convert/convert.ts';
import { type ReadFile, readJson } from '../convert/json-file.ts';
import { damaged } from '../convert/problem.ts';
import type { Report } from './cache.ts';

const SINGLE_FILE = 'model.safetensors';
const INDEX = 'model.safetensors.index.json';

export const hasSafetensors = (names: string[]): boolean =>
  names.includes(SINGLE_FILE) || names.includes(INDEX);

function whyNoWeights(names: string[]): Reason {
  if (names.includes('adapter_config.json')) return reason('local.isAdapter');
  if (names.some((name) => /^pytorch_model.*\.bin$/.test(name))) return reason('local.isPytorch');
  return reason('local.noWeights', { file: SINGLE_FILE });
}

/** `names` are the files that it has. No weights are read. */
export async function readCheckpoint(
  name: string,
  names: string[],
  read: ReadFile,
): Promise<{ description: Description; weightFiles: string[] }> {
  if (!hasSafetensors(names)) throw new CallFailure(whyNoWeights(names));
  const description = await describeModel(name, read);
  if (names.includes(SINGLE_FILE)) return { description, weightFiles: [SINGLE_FILE] };
  const index = await readJson(read, INDEX, z.object({ weight_map: z.record(z.string(), z.string()) }));
  const weightFiles = [...new Set(Object.values(index.weight_map))];
  const missing = weightFiles.find((file) => !names.includes(file));
  if (missing !== undefined) throw damaged('local.lacksIndexedFile', { file: missing, index: INDEX });
  return { description, weightFiles };
}

export async function writeConverted(conversion: Conversion, folder: string, report: Report): Promise<void> {
  async function* reported(): AsyncGenerator<Uint8Array> {
    let doneBytes = 0;
    for await (const piece of conversion.pieces()) {
      yield piece;
      doneBytes += piece.length;
      report('convert', doneBytes, conversion.totalBytes);
    }
  }
  const file = await open(join(folder, 'model.gguf'), 'w');
  try {
    await writeFile(file, reported());
    await file.sync();
  } finally {
    await file.close();
  }
}
