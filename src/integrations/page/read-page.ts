/** Fetches a page under the address guard, and gives its text. */

import type { IncomingMessage } from 'node:http';
import { type AddressGuard, AddressRefusal } from '../../definitions/address-guard.ts';
import { cannotReach, causeOf, failure } from '../../definitions/failures.ts';
import { inMib } from '../../definitions/limits.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import { clip, quote } from '../../definitions/text.ts';
import { decodeBody } from '../../network/decode-text.ts';
import { httpUrl, isSuccess, readBody, send, statusLine } from '../../network/request.ts';
import { ENCODINGS } from '../../network/unpack.ts';
import { readableText } from './readable-text.ts';

/** Counted after unpacking, since a small response can unpack to any size. */
const PAGE_BYTES = 4 * 1024 * 1024;
const MAX_REDIRECTS = 10;
/** The HTML parser's time grows with the square of the number of tags that are left open. */
const MAX_TAGS = 50_000;
/** Whatever its stated type, content with a NUL this early is binary. */
const SNIFFED_CHARS = 8000;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const TEXT_TYPE = /^(?:$|text\/)|[/+](?:json|x-ndjson|xml|yaml|x-yaml|javascript)$/;
const STARTS_AS_HTML = /^\s*<(?:!doctype html|html|head|body)\b/i;

const HEADERS = {
  accept: 'text/html, application/xhtml+xml, text/*;q=0.9, */*;q=0.5',
  'accept-encoding': ENCODINGS,
};

const cannotRead = (url: URL, cause: Reason): Error =>
  failure('builtins.cannotReadPage', { url: clip(url.href, 200), cause });

export async function readPage(first: URL, guard: AddressGuard, signal: AbortSignal): Promise<string> {
  for (let url = first, redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await open(url, guard, signal);
    try {
      const { statusCode = 0, headers } = response;
      if (!REDIRECTS.has(statusCode) || !headers.location) return await textOf(response, url);
      url = redirectFrom(url, headers.location);
    } finally {
      response.destroy();
    }
  }
  throw cannotRead(first, reason('builtins.tooManyRedirects', { limit: MAX_REDIRECTS }));
}

async function open(url: URL, guard: AddressGuard, signal: AbortSignal): Promise<IncomingMessage> {
  try {
    return await send({ url, method: 'GET', headers: HEADERS, signal, guard, newConnection: true });
  } catch (error) {
    if (error instanceof AddressRefusal) throw error;
    throw cannotReach('builtins.pageUnreachable', { origin: url.origin, cause: causeOf(error) });
  }
}

function redirectFrom(url: URL, location: string): URL {
  // Node reads a header as Latin-1, and servers write this one in UTF-8.
  const next = httpUrl(Buffer.from(location, 'latin1').toString(), url);
  if (next) return next;
  throw cannotRead(url, reason('builtins.badRedirect', { location: quote(location) }));
}

async function textOf(response: IncomingMessage, url: URL): Promise<string> {
  const { headers } = response;
  if (!isSuccess(response))
    throw cannotRead(url, reason('builtins.pageAnswered', { status: statusLine(response) }));
  const type = (headers['content-type'] ?? '').replace(/;.*/, '').trim().toLowerCase();
  if (!TEXT_TYPE.test(type)) throw cannotRead(url, reason('builtins.pageNotText', { type: quote(type) }));
  const body = await readBody(response, PAGE_BYTES).catch((error: unknown) => {
    throw cannotRead(url, reason('builtins.pageBroken', { cause: causeOf(error) }));
  });
  const isCut = body.length > PAGE_BYTES;
  const text = decodeBody(body.subarray(0, PAGE_BYTES), headers['content-type'], isCut);
  if (text.slice(0, SNIFFED_CHARS).includes('\0')) throw cannotRead(url, reason('builtins.pageBinary'));

  const isHtml = type ? type.includes('html') : STARTS_AS_HTML.test(text);
  const kept = isHtml ? text.split('<', MAX_TAGS + 1).join('<') : text;
  const readable = (isHtml ? readableText(kept, url) : kept).trimEnd() || '[The page has no text.]';
  if (kept.length < text.length) return `${readable}\n[Cut: the page has more than ${MAX_TAGS} tags.]`;
  return isCut ? `${readable}\n[Cut: the page passed the limit of ${inMib(PAGE_BYTES)}.]` : readable;
}
