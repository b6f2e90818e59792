/** A model named `hf:…`: the repository's GGUF file if it has one, or else its safetensors, converted. */

import { rename } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { failure } from '../../../definitions/failures.ts';
import { planConversion } from '../convert/convert.ts';
import { DEFAULT_QUANTISATION, quantisationNamed } from '../convert/quantisation.ts';
import { listTensors } from '../convert/safetensors.ts';
import {
  type CacheEntry,
  cachedFile,
  cacheEntry,
  makeOnce,
  modelsFolder,
  type Report,
  requireRoom,
} from './cache.ts';
import { hasSafetensors, readCheckpoint, writeConverted } from './checkpoint.ts';
import { bytesMissing, downloadAll, downloadPath, readRange } from './download.ts';
import { allParts, ggufModels, hasQuantisation } from './gguf-names.ts';
import { chosenGguf, describeFile, filePath, type HubFile, hubText, listFiles } from './hub-files.ts';
import { HubRefusal } from './hub-request.ts';

interface HubName {
  repository: string;
  quantisation?: string;
  file?: string;
  revision?: string;
}

const NAME = /^hf:(?:\/\/)?(\w[\w.-]*\/\w[\w.-]*)(?::([\w.-]+)|\/([^#]+\.gguf)(?:#(.+))?)?$/i;

function parseName(source: string): HubName {
  const [, repository, quantisation, file, revision] = NAME.exec(source) ?? [];
  if (repository) return { repository, quantisation, file, revision };
  throw failure('local.notHubName');
}

function downloadedEntry({ repository, quantisation, file, revision }: HubName): CacheEntry {
  const which = file ?? quantisation?.toUpperCase() ?? 'default';
  return cacheEntry(`${repository}-${which}`, ['downloaded', repository, which, revision]);
}

function convertedEntry({ repository, quantisation = DEFAULT_QUANTISATION }: HubName): CacheEntry {
  const which = quantisation.toUpperCase();
  return cacheEntry(`${repository}-${which}`, ['converted', repository, which]);
}

/** A file that node-llama-cpp's own downloader put in the folder, under a name of its making. */
async function runtimeDownload(source: string): Promise<string | undefined> {
  return import('node-llama-cpp')
    .then((runtime) => runtime.resolveModelFile(source, { directory: modelsFolder(), download: false }))
    .catch(() => undefined);
}

export async function fileFromHub(source: string, report: Report): Promise<string> {
  const name = parseName(source);
  const { repository, quantisation, file } = name;
  const cached =
    (await cachedFile(downloadedEntry(name))) ??
    (file ? undefined : await cachedFile(convertedEntry(name))) ??
    (await runtimeDownload(source));
  if (cached) return cached;

  const chosen = file ?? (await chosenGguf(repository, quantisation));
  if (chosen) return downloadGguf(name, chosen, report);
  const files = await listFiles(repository);
  const names = files.map((each) => each.name);
  const ready = ggufModels(names);
  // A mirror may list a repository's files, yet not choose among them.
  const match =
    ready.find((each) => hasQuantisation(each, quantisation ?? 'Q4_K_M')) ??
    (quantisation ? undefined : ready[0]);
  if (match) return downloadGguf(name, match, report);
  if (ready.length > 0 && !hasSafetensors(names))
    throw failure('local.noSuchFile', { quantisation: String(quantisation), files: ready });
  return convertRepository(name, files, report);
}

async function downloadGguf(name: HubName, file: string, report: Report): Promise<string> {
  const parts: HubFile[] = [];
  for (const part of allParts(file)) parts.push(await describeFile(name.repository, part, name.revision));
  return makeOnce(downloadedEntry(name), report, async ({ downloads, output }) => {
    await requireRoom(bytesMissing(downloads, parts));
    await downloadAll(parts, downloads, report);
    for (const part of parts) await rename(downloadPath(downloads, part), join(output, basename(part.name)));
  });
}

async function convertRepository(name: HubName, files: HubFile[], report: Report): Promise<string> {
  const { repository } = name;
  const quantisation = quantisationNamed(name.quantisation);
  const names = files.map((file) => file.name);

  async function read(file: string): Promise<string | undefined> {
    if (!names.includes(file.split('/')[0] as string)) return undefined;
    return hubText(filePath(repository, file)).catch((error: unknown) => {
      // The listing does not say what a folder holds.
      if (file.includes('/') && error instanceof HubRefusal && error.status === 404) return undefined;
      throw error;
    });
  }

  const { description, weightFiles } = await readCheckpoint(basename(repository), names, read);
  const weights = files.filter((file) => weightFiles.includes(file.name));
  return makeOnce(convertedEntry(name), report, async ({ downloads, output }) => {
    // The headers alone show whether the weights can be converted, and how much room they will take.
    const tensors = [];
    for (const file of weights) {
      const stored = { name: file.name, path: downloadPath(downloads, file), bytes: file.bytes };
      tensors.push(await listTensors(stored, (start, end) => readRange(file, start, end)));
    }
    const conversion = planConversion(description, tensors.flat(), quantisation);
    await requireRoom(bytesMissing(downloads, weights) + conversion.totalBytes);
    await downloadAll(weights, downloads, report);
    await writeConverted(conversion, output, report);
  });
}
