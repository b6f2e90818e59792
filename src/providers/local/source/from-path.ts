/** A model on this machine: a GGUF file, or a folder that holds one or holds safetensors. */

import { createReadStream, existsSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { failure } from '../../../definitions/failures.ts';
import { planConversion } from '../convert/convert.ts';
import { type Quantisation, quantisationNamed } from '../convert/quantisation.ts';
import { tensorsInFile } from '../convert/safetensors.ts';
import { cachedFile, cacheEntry, makeOnce, type Report, requireRoom, shortHash } from './cache.ts';
import { hasSafetensors, readCheckpoint, writeConverted } from './checkpoint.ts';
import { ggufModels, hasQuantisation } from './gguf-names.ts';
import { isFolder, splitModelPath } from './model-file.ts';

export async function fileFromPath(source: string, report: Report): Promise<string> {
  const { path, quantisation } = splitModelPath(source);
  if (!existsSync(path)) throw failure('local.missing');
  if (!isFolder(path)) {
    if (quantisation) throw failure('local.isFile', { quantisation });
    if (!path.endsWith('.safetensors')) return path;
    throw failure('local.onlyWeights');
  }
  const names = await readdir(path);
  const ready = ggufModels(names);
  const [chosen, another] = ready.filter((name) => !quantisation || hasQuantisation(name, quantisation));
  if (chosen && !another) return join(path, chosen);
  if (another || (ready.length > 0 && !hasSafetensors(names)))
    throw failure('local.severalFiles', { files: ready });
  return convertFolder(await realpath(path), names, quantisationNamed(quantisation), report);
}

/** Changes whenever a file of the model does. It reads none of them, since the weights would take long. */
async function fingerprint(folder: string): Promise<string> {
  const names = (await readdir(folder)).filter((name) => /(\.safetensors|\.json|\.jinja)$/.test(name));
  const files = [...names.sort(), 'additional_chat_templates/tool_use.jinja'].map((name) =>
    join(folder, name),
  );
  const states = files.filter(existsSync).map(async (file) => {
    const { size, mtimeMs, ctimeMs } = await stat(file);
    return [file, size, mtimeMs, ctimeMs];
  });
  return shortHash(await Promise.all(states));
}

async function convertFolder(
  folder: string,
  names: string[],
  quantisation: Quantisation,
  report: Report,
): Promise<string> {
  const version = await fingerprint(folder);
  const entry = cacheEntry(`${basename(folder)}-${quantisation}`, [folder, quantisation], version);
  const cached = await cachedFile(entry);
  if (cached) return cached;

  const read = async (name: string) =>
    existsSync(join(folder, name)) ? text(createReadStream(join(folder, name))) : undefined;
  const { description, weightFiles } = await readCheckpoint(basename(folder), names, read);
  const tensors = await Promise.all(weightFiles.map((name) => tensorsInFile(join(folder, name))));
  const conversion = planConversion(description, tensors.flat(), quantisation);
  return makeOnce(entry, report, async ({ output }) => {
    await requireRoom(conversion.totalBytes);
    await writeConverted(conversion, output, report);
    if ((await fingerprint(folder)) !== version) throw failure('local.changed');
  });
}
