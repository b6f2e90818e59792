/** Reads a connector's document, with the other files that it refers to and is allowed to read. */

import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { openAddress, openHeaders, type Vault } from '../../../agent/secrets.ts';
import type { OpenapiDefinition } from '../../../definitions/connector.ts';
import { CallFailure, causeOf, failure } from '../../../definitions/failures.ts';
import { isObject, type Json, type JsonObject } from '../../../definitions/json.ts';
import { inMib } from '../../../definitions/limits.ts';
import { quote } from '../../../definitions/text.ts';
import { httpUrl } from '../../../network/request.ts';
import { Document, type Files, fileOf, NOT_ALLOWED } from './document.ts';
import { type Access, DOCUMENT_BYTES, parseDocument, readDocument } from './read.ts';

const MOST_FILES = 10_000;
/** A server may take these for separators, and so leave the allowed path. */
const HIDDEN_SEPARATOR = /%2f|%5c|\.\.;/i;

export async function openDocument(
  definition: OpenapiDefinition,
  vault: Vault,
  folder: string,
): Promise<Document> {
  const locate = (setting: string): URL => {
    const place = openAddress(vault, setting);
    return httpUrl(place) ?? pathToFileURL(resolve(folder, place));
  };
  const { guard } = vault;
  const spec = locate(definition.spec);
  const allowed = (definition.allowRefs ?? []).map(locate);
  const headersFor = (url: URL): Record<string, string> =>
    url.origin === spec.origin ? openHeaders(vault, definition.specHeaders) : {};
  const check = (url: URL): void => {
    if (!isAllowed(url, allowed)) throw new CallFailure(NOT_ALLOWED);
  };

  try {
    const { text, url } = await readDocument(spec, { guard, headersFor, check: () => {} });
    const root = checkedRoot(await parseDocument(text));
    const files: Files = new Map([[fileOf(url), root]]);
    if (allowed.length > 0) await readOthers(root, url, files, { guard, headersFor, check });
    return new Document(root, url, files);
  } catch (error) {
    throw failure('text.labelled', { parts: [definition.spec, causeOf(error)] });
  }
}

function checkedRoot(root: Json): JsonObject {
  if (!isObject(root) || (root.openapi ?? root.swagger) === undefined) {
    throw failure('openapi.notOpenapi');
  }
  // Without quotes, YAML reads 3.0 as the number 3.
  const version = String(root.openapi ?? root.swagger);
  if (!(root.openapi === undefined ? /^2(?:\.0)?$/ : /^3(?:$|\.[01](?:$|\.))/).test(version)) {
    throw failure('openapi.unknownVersion', { version: quote(version, 20) });
  }
  if (!isObject(root.paths)) throw failure('openapi.noPaths');
  return root;
}

/** A file that cannot be read is kept as its error, which matters only to the operations that need it. */
async function readOthers(root: Json, rootUrl: URL, files: Files, access: Access): Promise<void> {
  const wanted = new Set<string>();
  makeAbsolute(root, rootUrl, wanted);
  let size = 0;
  // The set grows as it is walked.
  for (const file of wanted) {
    if (files.has(file)) continue;
    if (files.size > MOST_FILES || size > DOCUMENT_BYTES) {
      throw failure('openapi.refsTooLarge', { files: MOST_FILES, size: inMib(DOCUMENT_BYTES) });
    }
    try {
      const { text, url } = await readDocument(new URL(file), access);
      size += text.length;
      const value = await parseDocument(text);
      makeAbsolute(value, url, wanted, file);
      files.set(file, value);
    } catch (error) {
      files.set(file, new CallFailure(causeOf(error)));
    }
  }
}

/** After this, a reference means the same wherever it is met. `self` is the name under which `value` is kept. */
function makeAbsolute(value: Json, base: URL, wanted: Set<string>, self = fileOf(base)): void {
  if (!Array.isArray(value) && !isObject(value)) return;
  for (const item of Object.values(value)) makeAbsolute(item, base, wanted, self);
  if (!isObject(value) || typeof value.$ref !== 'string') return;
  const target = URL.parse(value.$ref, value.$ref.startsWith('#') ? self : base.href);
  if (!target) return;
  value.$ref = target.href;
  wanted.add(fileOf(target));
}

/** Whether `url` is one of the `allowed` places, or lies below one. */
const isAllowed = (url: URL, allowed: readonly URL[]): boolean =>
  !HIDDEN_SEPARATOR.test(url.pathname) && allowed.some((place) => isWithin(url, place));

function isWithin(url: URL, place: URL): boolean {
  if (url.protocol !== place.protocol || url.host !== place.host) return false;
  if (!`${url.pathname}/`.startsWith(place.pathname.replace(/\/?$/, '/'))) return false;
  return url.protocol !== 'file:' || !existsSync(url) || staysWithin(url, place);
}

/** A link inside an allowed folder may lead out of it. */
function staysWithin(file: URL, place: URL): boolean {
  const path = relative(realpathSync(fileURLToPath(place)), realpathSync(fileURLToPath(file)));
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}
