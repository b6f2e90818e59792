/** Reads one JSON or YAML file, from the disk or from an address. */

import { readFile, stat } from 'node:fs/promises';
import type { ScalarTagDefinition } from 'js-yaml';
import { type AddressGuard, AddressRefusal } from '../../../definitions/address-guard.ts';
import { causeOf, failure, theirWords } from '../../../definitions/failures.ts';
import { isObject, type Json, parseJson } from '../../../definitions/json.ts';
import { inMib } from '../../../definitions/limits.ts';
import { isLongNumber, readWrittenNumber } from '../../../definitions/numbers.ts';
import { reason } from '../../../definitions/reason.ts';
import { byteLength, quote } from '../../../definitions/text.ts';
import { decodeText } from '../../../network/decode-text.ts';
import { httpUrl, isSuccess, readText, send, statusLine } from '../../../network/request.ts';
import { isRedirect } from '../../http/client.ts';

export const DOCUMENT_BYTES = 128 * 1024 * 1024;
const MOST_LEVELS = 256;
const MOST_MERGED_KEYS = 1_000_000;
const MAX_REDIRECTS = 5;
const FETCH_MS = 120_000;
const SILENCE_MS = 30_000;

export interface Access {
  guard: AddressGuard | undefined;
  headersFor(url: URL): Record<string, string>;
  /** Throws if `url` may not be read. It is asked again at each redirect. */
  check(url: URL): void;
}

const tooLarge = (): Error => failure('openapi.tooLarge', { size: inMib(DOCUMENT_BYTES) });

/** Gives the text, and the address at which it was found in the end. */
export async function readDocument(url: URL, access: Access): Promise<{ text: string; url: URL }> {
  if (url.protocol !== 'file:') return download(url, access);
  access.check(url);
  const file = await stat(url);
  if (!file.isFile()) throw failure('openapi.notAFile');
  if (file.size > DOCUMENT_BYTES) throw tooLarge();
  return { text: decodeText(await readFile(url)), url };
}

async function download(first: URL, access: Access): Promise<{ text: string; url: URL }> {
  const signal = AbortSignal.timeout(FETCH_MS);
  const failed = (error: unknown): never => {
    if (error instanceof AddressRefusal) throw error;
    const timedOut = reason('openapi.tookTooLong', { seconds: FETCH_MS / 1000 });
    throw failure('openapi.requestFailed', { cause: signal.aborted ? timedOut : causeOf(error) });
  };
  for (let url = first, redirects = 0; ; redirects++) {
    access.check(url);
    const headers = { accept: 'application/json, application/yaml, */*;q=0.8', ...access.headersFor(url) };
    const request = { url, method: 'GET', headers, signal, silenceMs: SILENCE_MS, newConnection: true };
    const response = await send({ ...request, guard: access.guard }).catch(failed);
    if (isSuccess(response)) {
      const text = await readText(response, DOCUMENT_BYTES).catch(failed);
      if (byteLength(text) > DOCUMENT_BYTES) throw tooLarge();
      return { text, url };
    }
    response.destroy();
    const status = statusLine(response);
    const next = isRedirect(response) && httpUrl(response.headers.location ?? '', url);
    if ([401, 403].includes(response.statusCode ?? 0)) throw failure('openapi.needsCredentials', { status });
    if (!next) throw failure('openapi.serverAnswered', { status });
    if (redirects === MAX_REDIRECTS) throw failure('openapi.tooManyRedirects', { limit: MAX_REDIRECTS });
    url = next;
  }
}

export async function parseDocument(text: string): Promise<Json> {
  if (/^\s*</.test(text)) throw failure('openapi.isWebPage');
  const value = parseJson(text) ?? (await parseYaml(text));
  sizeOf(value, 0);
  return value;
}

/** This does not use the project file's parser, which takes about 100 bytes of memory for each byte of text. */
async function parseYaml(text: string): Promise<Json> {
  const { CORE_SCHEMA, floatCoreTag, intCoreTag, load, mergeTag, YAMLException } = await import('js-yaml');
  try {
    const schema = CORE_SCHEMA.withTags(mergeTag, exactly(intCoreTag), exactly(floatCoreTag));
    return load(text, { schema, maxDepth: MOST_LEVELS, maxTotalMergeKeys: MOST_MERGED_KEYS }) as Json;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const cause = theirWords(error.reason);
    if (!error.mark) throw failure('openapi.notJsonOrYaml', { cause });
    const line = error.mark.line + 1;
    throw failure('openapi.badLine', { line, text: quote(text.split(/\r?\n/, line).at(-1), 60), cause });
  }
}

const exactly = (tag: ScalarTagDefinition<number>): ScalarTagDefinition => ({
  ...tag,
  resolve(source, ...rest) {
    const exact = readWrittenNumber(source);
    return isLongNumber(exact) ? exact : tag.resolve(source, ...rest);
  },
});

/** With YAML's aliases, a short text can stand for a huge value, or for one that holds itself. */
function sizeOf(value: Json, level: number): number {
  if (!Array.isArray(value) && !isObject(value)) return typeof value === 'string' ? value.length + 1 : 1;
  if (level > MOST_LEVELS) throw failure('openapi.tooDeep', { levels: MOST_LEVELS });
  let size = 2;
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    size += sizeOf(item, level + 1);
    if (size > DOCUMENT_BYTES) throw tooLarge();
  }
  return size;
}
