/** Large files from the hub: resumed where they stopped, and checked against the hub's checksum. */

import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { failure } from '../../../definitions/failures.ts';
import { reason } from '../../../definitions/reason.ts';
import { TransientError } from '../../../network/retry.ts';
import { type Report, shortHash } from './cache.ts';
import type { HubFile } from './hub-files.ts';
import { askHub, connectionFailure, notDownloaded, withHubRetries } from './hub-request.ts';

/** The bytes from `start` up to `end`, even from a server that ignores ranges. */
async function* bytesOf(file: HubFile, start: number, end: number): AsyncGenerator<Buffer> {
  const { response } = await askHub(file.path, { headers: { range: `bytes=${start}-${end - 1}` } });
  let at = response.statusCode === 206 ? start : 0;
  try {
    for await (const chunk of response as AsyncIterable<Buffer>) {
      if (at + chunk.length > start) yield chunk.subarray(Math.max(0, start - at), end - at);
      at += chunk.length;
      if (at >= end) return;
    }
    throw failure('local.endedEarly', { file: file.name });
  } catch (error) {
    throw connectionFailure(error);
  }
}

export const readRange = (file: HubFile, start: number, end: number): Promise<Buffer> =>
  withHubRetries(() => buffer(bytesOf(file, start, end)));

/** The name has the file's version in it, so that one version is never resumed with another. */
export const downloadPath = (folder: string, { path, bytes, version }: HubFile): string =>
  join(folder, shortHash([path, bytes, version]));

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

export const bytesMissing = (folder: string, files: HubFile[]): number =>
  files.reduce((sum, file) => sum + file.bytes - sizeOf(downloadPath(folder, file)), 0);

async function download(file: HubFile, target: string, onBytes: (count: number) => void): Promise<void> {
  const hash = createHash('sha256');
  let doneBytes = 0;
  const output = await open(target, 'a');

  function count(chunk: Buffer): void {
    hash.update(chunk);
    doneBytes += chunk.length;
    onBytes(chunk.length);
  }

  /** A connection that brought something before it broke does not count as a failure. */
  async function fetchMore(): Promise<void> {
    const before = doneBytes;
    try {
      for await (const chunk of bytesOf(file, doneBytes, file.bytes)) {
        await output.appendFile(chunk);
        count(chunk);
      }
    } catch (error) {
      if (!(error instanceof TransientError) || doneBytes === before) throw error;
    }
  }

  try {
    for await (const chunk of createReadStream(target)) count(chunk);
    while (doneBytes < file.bytes) await withHubRetries(fetchMore);
    await output.sync();
  } finally {
    await output.close();
  }
  if (sizeOf(target) === file.bytes && (!file.sha256 || hash.digest('hex') === file.sha256)) return;
  await rm(target);
  throw notDownloaded(reason('local.arrivedDamaged', { file: file.name }));
}

export async function downloadAll(files: HubFile[], folder: string, report: Report): Promise<void> {
  const totalBytes = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let doneBytes = 0;
  report('download', doneBytes, totalBytes);
  for (const file of files)
    await download(file, downloadPath(folder, file), (count) => {
      doneBytes += count;
      report('download', doneBytes, totalBytes);
    });
}
