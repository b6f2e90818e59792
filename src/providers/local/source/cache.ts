/**
 * Where downloaded and converted models are kept. Each has a folder, in which all work is done under `partial`.
 * The last step renames the result to the name of its version, so whatever has that name is whole.
 */

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, statfs } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import type { DownloadProgress } from '../../../agent/model.ts';
import { CallFailure, causeOf, failure } from '../../../definitions/failures.ts';
import { writeJson } from '../../../definitions/json.ts';

export type Report = (stage: DownloadProgress['stage'], doneBytes: number, totalBytes: number) => void;

export interface CacheEntry {
  folder: string;
  version: string;
}

interface Workspace {
  /** What is left here after a failure is there for the next try. */
  downloads: string;
  /** An empty folder, for the GGUF file or its parts. */
  output: string;
}

const LOCK_POLL_MS = 250;

export const modelsFolder = (): string =>
  resolve(process.env.ENSAYO_MODELS_DIR || join(homedir(), '.cache', 'ensayo', 'models'));

export const shortHash = (value: unknown): string =>
  createHash('sha256').update(writeJson(value)).digest('hex').slice(0, 12);

/** `label` helps a person to tell the folders apart. `identity` is all that makes this model differ from others. */
export function cacheEntry(label: string, identity: unknown, version = 'whole'): CacheEntry {
  const name = `${label.replace(/[^\w.-]+/g, '_').slice(0, 100)}-${shortHash(identity)}`;
  return { folder: join(modelsFolder(), name), version };
}

/** Of a model in parts, this is the first. */
export async function cachedFile({ folder, version }: CacheEntry): Promise<string | undefined> {
  if (!existsSync(join(folder, version))) return undefined;
  const [first] = (await readdir(join(folder, version))).filter((name) => /\.gguf$/i.test(name)).sort();
  return first && join(folder, version, first);
}

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

export async function requireRoom(bytes: number): Promise<void> {
  const { blocks, bavail, bsize } = await statfs(modelsFolder());
  // Some network file systems give no size at all.
  if (blocks === 0 || bavail * bsize >= bytes) return;
  const [needed, free] = [Math.ceil(bytes / 1e6), Math.floor((bavail * bsize) / 1e6)];
  throw failure('local.noRoom', { folder: modelsFolder(), needed, free });
}

/** The lock of a process that was killed lapses after ten seconds. */
async function takeTurn(folder: string, report: Report): Promise<() => Promise<void>> {
  for (;;) {
    try {
      // A lock lost while the machine slept costs at most this try: no two processes share an output folder.
      const release = await lock(folder, { onCompromised() {} });
      return () => release().catch(() => {});
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw error;
    }
    report('wait', 0, 0);
    await sleep(LOCK_POLL_MS);
  }
}

async function removeAllBut(folder: string, kept: string): Promise<void> {
  for (const name of await readdir(folder))
    if (name !== kept) await rm(join(folder, name), { recursive: true, force: true });
}

async function build({ folder, version }: CacheEntry, make: (workspace: Workspace) => Promise<void>) {
  const partial = join(folder, 'partial');
  const downloads = join(partial, 'downloads');
  await mkdir(downloads, { recursive: true });
  await removeAllBut(folder, 'partial');
  await removeAllBut(partial, 'downloads');
  const output = await mkdtemp(join(partial, 'output-'));
  try {
    const files = join(output, version);
    // Unlike the temporary folder around it, this one can be read by other users of a shared cache.
    await mkdir(files);
    await make({ downloads, output: files });
    await rename(files, join(folder, version));
  } finally {
    await rm(output, { recursive: true, force: true });
  }
  await rm(partial, { recursive: true, force: true });
}

/** Runs `make`, unless another process has made the entry meanwhile. Earlier versions of the entry are removed. */
export async function makeOnce(
  entry: CacheEntry,
  report: Report,
  make: (workspace: Workspace) => Promise<void>,
): Promise<string> {
  let release: (() => Promise<void>) | undefined;
  try {
    await mkdir(entry.folder, { recursive: true });
    release = await takeTurn(entry.folder, report);
    if (!(await cachedFile(entry))) await build(entry, make);
    return (await cachedFile(entry)) as string;
  } catch (error) {
    if (error instanceof CallFailure) throw error;
    if (codeOf(error) === 'ENOSPC') throw failure('local.diskFull', { folder: modelsFolder() });
    throw failure('local.notSaved', { folder: modelsFolder(), cause: causeOf(error) });
  } finally {
    await release?.();
  }
}
