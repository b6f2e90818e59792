/** Reads one JSON or YAML file, from the disk or from an address. */
import { readFile, stat } from 'node:fs/promises';
import type { ScalarTagDefinition } from 'js-yaml';
import type { AddressGuard } from '../../../definitions/address-guard.ts';
import { messageOf } from '../../../definitions/errors.ts';
import { isObject, type Json, parseJson } from '../../../definitions/json.ts';
import { inMib } from '../../../definitions/limits.ts';
import { isLongNumber, readWrittenNumber } from '../../../definitions/numbers.ts';
import { byteLength, quote } from '../../../definitions/text.ts';
import { AddressRefusal } from '../../../network/address-refusal.ts';
import { decodeText } from '../../../network/decode-text.ts';
import { httpUrl, isSuccess, readText, send } from '../../../network/request.ts';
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

const tooLarge = (): Error => new Error(`It passes the limit of ${inMib(DOCUMENT_BYTES)}.`);

/** Gives the text, and the address at which it was found in the end. */
export async function readDocument(url: URL, access: Access): Promise<{ text: string; url: URL }> {
  if (url.protocol !== 'file:') return download(url, access);
  access.check(url);
  const file = await stat(url);
  if (!file.isFile()) throw new Error('It is not a file.');
  if (file.size > DOCUMENT_BYTES) throw tooLarge();
  return { text: decodeText(await readFile(url)), url };
}

async function download(first: URL, access: Access): Promise<{ text: string; url: URL }> {
  const signal = AbortSignal.timeout(FETCH_MS);
  const failed = (error: unknown): never => {
    if (error instanceof AddressRefusal) throw error;
    throw new Error(
      `The request failed: ${signal.aborted ? `it took over ${FETCH_MS / 1000} s` : messageOf(error)}.`,
    );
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
    const { statusCode, statusMessage } = response;
    const next = isRedirect(response) && httpUrl(response.headers.location ?? '', url);
    const advice = statusCode === 401 || statusCode === 403 ? ' Give its credentials in "specHeaders".' : '';
    if (!next) throw new Error(`Its server answered HTTP ${statusCode} ${statusMessage}.${advice}`);
    if (redirects === MAX_REDIRECTS) throw new Error(`It redirects more than ${MAX_REDIRECTS} times.`);
    url = next;
  }
}

export async function parseDocument(text: string): Promise<Json> {
  if (/^\s*</.test(text)) throw new Error('It is a web page or XML. Give the JSON or YAML document itself.');
  const value = parseJson(text) ?? (await parseYaml(text));
  sizeOf(value, 0);
  return value;
}

/** Not with the project file's parser, which takes about 100 bytes of memory for each byte of text. */
async function parseYaml(text: string): Promise<Json> {
  const { CORE_SCHEMA, floatCoreTag, intCoreTag, load, mergeTag, YAMLException } = await import('js-yaml');
  try {
    const schema = CORE_SCHEMA.withTags(mergeTag, exactly(intCoreTag), exactly(floatCoreTag));
    return load(text, { schema, maxDepth: MOST_LEVELS, maxTotalMergeKeys: MOST_MERGED_KEYS }) as Json;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = error.mark && error.mark.line + 1;
    const place = line ? ` at line ${line}, ${quote(text.split(/\r?\n/, line).at(-1), 60)}` : '';
    throw new Error(`It is not valid JSON or YAML${place}: ${error.reason}.`);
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
  if (level > MOST_LEVELS)
    throw new Error(`It is nested more than ${MOST_LEVELS} levels deep, or holds itself.`);
  let size = 2;
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    size += sizeOf(item, level + 1);
    if (size > DOCUMENT_BYTES) throw tooLarge();
  }
  return size;
}
