/** What a repository on the hub holds. */

import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { readJson } from '../../../definitions/json.ts';
import { reason } from '../../../definitions/reason.ts';
import { askHub, connectionFailure, HubRefusal, notDownloaded, withHubRetries } from './hub-request.ts';

export interface HubFile {
  name: string;
  /** Where the hub serves it. */
  path: string;
  bytes: number;
  sha256: string | undefined;
  /** Changes when the file does. */
  version: string | undefined;
}

export const filePath = (repository: string, name: string, revision = 'main'): string =>
  `${repository}/resolve/${encodeURIComponent(revision)}/${name.split('/').map(encodeURIComponent).join('/')}`;

export function hubText(path: string, headers?: Record<string, string>): Promise<string> {
  return withHubRetries(async () => {
    const { response } = await askHub(path, { headers });
    return text(response).catch((error: unknown) => {
      throw connectionFailure(error);
    });
  });
}

function parsed<Schema extends z.ZodType>(schema: Schema, body: string): z.output<Schema> {
  try {
    return schema.parse(readJson(body));
  } catch {
    throw notDownloaded(reason('local.notAHub'));
  }
}

const listing = z.array(
  z.object({
    path: z.string(),
    size: z.number().default(0),
    oid: z.string().optional(),
    lfs: z.object({ oid: z.string() }).nullish(),
  }),
);

/** The files and folders at the top of a repository. */
export async function listFiles(repository: string): Promise<HubFile[]> {
  const entries = parsed(listing, await hubText(`api/models/${repository}/tree/main`));
  return entries.map(({ path, size, oid, lfs }) => ({
    name: path,
    path: filePath(repository, path),
    bytes: size,
    sha256: lfs?.oid,
    version: lfs?.oid ?? oid,
  }));
}

const manifest = z.object({ ggufFile: z.object({ rfilename: z.string() }).optional() });

/** The name of the GGUF file that the hub picks for a quantisation, if the repository has one. */
export async function chosenGguf(repository: string, quantisation = 'latest'): Promise<string | undefined> {
  try {
    // The hub names the file only to this client.
    const body = await hubText(`v2/${repository}/manifests/${encodeURIComponent(quantisation)}`, {
      'user-agent': 'llama-cpp',
    });
    return parsed(manifest, body).ggufFile?.rfilename;
  } catch (error) {
    if (error instanceof HubRefusal) return undefined;
    throw error;
  }
}

export async function describeFile(repository: string, name: string, revision?: string): Promise<HubFile> {
  const path = filePath(repository, name, revision);
  const { response, headers } = await withHubRetries(() => askHub(path, { method: 'HEAD' }));
  response.resume();
  const bytes = Number(headers['x-linked-size'] ?? response.headers['content-length']);
  if (!(bytes > 0)) throw notDownloaded(reason('local.noSize', { file: name }));
  const sha256 = /\b[0-9a-f]{64}\b/.exec(String(headers['x-linked-etag']))?.[0];
  return { name, path, bytes, sha256, version: sha256 ?? headers.etag };
}
