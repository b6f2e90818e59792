/** The built-in tool `web_search`. */

import type { IncomingMessage } from 'node:http';
import { expectSecrets, openAddress, openSecret, type Vault } from '../../agent/secrets.ts';
import type { Tool } from '../../agent/tool.ts';
import { AddressRefusal } from '../../definitions/address-guard.ts';
import type { BuiltinDefinitions } from '../../definitions/builtins.ts';
import { invalid } from '../../definitions/errors.ts';
import { CallFailure, causeOf, failure, theirWords } from '../../definitions/failures.ts';
import { isObject, type Json, parseJson, writeJson } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import { reason, sentences } from '../../definitions/reason.ts';
import { clip } from '../../definitions/text.ts';
import { httpUrl, isSuccess, type OutgoingRequest, readText, send } from '../../network/request.ts';
import { isTransientStatus, requestedWaitMs, TransientError, withRetries } from '../../network/retry.ts';
import { missingSetting } from '../missing-setting.ts';
import { type SearchService, searchServices } from './services.ts';

type Definition = BuiltinDefinitions['web_search'];

const DEFAULT_RESULTS = 5;
const MAX_RETRIES = 2;
const LONGEST_SNIPPET = 2000;
const LONGEST_DETAIL = 300;
const WHOLE_ADDRESS = reason('integrations.giveWholeAddress');

export function webSearcher(definition: Definition, vault: Vault): Tool['execute'] {
  const { url, apiKey, maxResults = DEFAULT_RESULTS } = definition;
  if (url && !url.includes('${') && !httpUrl(url)) throw invalid(['url'], WHOLE_ADDRESS);
  expectSecrets(vault, { address: url, keys: apiKey ? [apiKey] : [] });

  return async (input, { signal }) => {
    const { service, endpoint, key } = openSettings(definition, vault);
    const words = String(input).trim();
    if (!words) throw failure('builtins.nothingToSearch');
    const { headers, query = {}, body } = service.request({ query: words, maxResults, apiKey: key });
    for (const [name, value] of Object.entries(query)) endpoint.searchParams.set(name, String(value));
    const request = {
      url: endpoint,
      method: body ? 'POST' : 'GET',
      headers: { accept: 'application/json', 'accept-encoding': 'identity', ...headers },
      body: body && writeJson(body),
      signal,
      guard: vault.guard,
    };
    const found = await withRetries({ maxRetries: MAX_RETRIES, signal }, () => ask(service, request, vault));
    return readResults(service, found, maxResults);
  };
}

function openSettings(
  definition: Definition,
  vault: Vault,
): { service: SearchService; endpoint: URL; key: string } {
  const { provider, url = '', apiKey = '' } = definition;
  if (!provider) throw missingSetting('web_search', reason('builtins.settingProvider'));
  const service = searchServices[provider];
  const key = openSecret(vault, apiKey).trim();
  if (service.origin && !key)
    throw missingSetting('web_search', reason('builtins.settingApiKey', { service: service.name }));
  // A `url` that turns out empty must not send the search, and the key, to the usual address instead.
  const address = url ? openAddress(vault, url) : service.origin;
  if (!address)
    throw missingSetting('web_search', reason('builtins.settingSearchUrl', { service: service.name }));
  const endpoint = httpUrl(address);
  if (!endpoint) throw failure('builtins.unusableSearchUrl', { fault: WHOLE_ADDRESS });
  const path = endpoint.pathname.replace(/\/$/, '');
  endpoint.pathname = path.endsWith('/search') ? path : path + service.path;
  return { service, endpoint, key };
}

async function ask(service: SearchService, request: OutgoingRequest, vault: Vault): Promise<Json[]> {
  const failed = (error: unknown): never => {
    if (error instanceof AddressRefusal) throw error;
    const values = { service: service.name, origin: request.url.origin, cause: causeOf(error) };
    throw new TransientError(reason('builtins.searchUnreachable', values), undefined, 'unreachable');
  };
  const response = await send(request).catch(failed);
  const text = await readText(response, limits.toolOutputBytes).catch(failed);
  if (!isSuccess(response)) throw refusal(service, response, vault.secrets.hideIn(text));
  const reply = parseJson(text);
  const results = isObject(reply) ? service.results(reply) : undefined;
  if (Array.isArray(results)) return results;
  throw failure('builtins.notASearchReply', { service: service.name });
}

function refusal(service: SearchService, { statusCode = 0, headers }: IncomingMessage, text: string): Error {
  const advice = headers.location
    ? reason('builtins.searchRedirects', { location: headers.location })
    : service.advice(statusCode, text);
  const detail = text.trimStart().startsWith('<') ? '' : clip(text.trim(), LONGEST_DETAIL);
  const answered = reason('builtins.searchRefused', { service: service.name, status: statusCode });
  const message = sentences(answered, advice, theirWords(detail));
  return isTransientStatus(statusCode)
    ? new TransientError(message, requestedWaitMs(headers, text))
    : new CallFailure(message);
}

async function readResults(service: SearchService, found: Json[], maxResults: number): Promise<Json[]> {
  const toPlain = service.writesHtml ? (await import('../page/readable-text.ts')).readableText : String;
  const textOf = (value: Json | undefined): string =>
    typeof value === 'string' ? toPlain(clip(value, LONGEST_SNIPPET)) : '';
  return found
    .flatMap((item) => (isObject(item) && typeof item.url === 'string' ? { item, url: item.url } : []))
    .slice(0, maxResults)
    .map(({ item, url }) => ({ title: textOf(item.title), url, snippet: textOf(item[service.snippetKey]) }));
}
