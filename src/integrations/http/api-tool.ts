/** A tool that calls an HTTP API. */
import type { IncomingMessage } from 'node:http';
import { expectSecrets, openAddress, openHeaders, type Vault } from '../../agent/secrets.ts';
import { Shape } from '../../agent/shape.ts';
import type { Tool } from '../../agent/tool.ts';
import { invalid, messageOf } from '../../definitions/errors.ts';
import { isObject, type Json, type JsonObject, parseJson } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import { unknownName } from '../../definitions/text.ts';
import type { HttpToolDefinition } from '../../definitions/tool.ts';
import type { JsonSchema } from '../../definitions/values.ts';
import { httpUrl, isSuccess, type OutgoingRequest, readText, send } from '../../network/request.ts';
import { isTransientStatus, requestedWaitMs, TransientError, withRetries } from '../../network/retry.ts';
import { addressFault, addToQuery, asForm, fillAddress, placeholdersIn } from './address.ts';
import { authenticator, type Credentials, secretsOf } from './auth.ts';

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
const MAX_RETRIES = 2;
const MAX_REDIRECTS = 5;
const LOSES_DIGITS = /[:[,]\s{0,99}-?\d{16}/;

/** Nothing is read from `vault`, and no connection is made, before the first call. */
export function apiCaller(
  definition: HttpToolDefinition,
  input: JsonSchema | undefined,
  vault: Vault,
): Tool['execute'] {
  checkDefinition(definition, input);
  expectSecrets(vault, {
    address: definition.url,
    headers: definition.headers,
    keys: secretsOf(definition.auth),
  });
  const auth = authenticator(definition.auth, vault);
  // Without `readOnly` even a GET may have an effect, and such a call is never made twice.
  const canRepeat = definition.readOnly === true && SAFE_METHODS.has(definition.method);

  return (value, { signal }) =>
    withRetries({ maxRetries: canRepeat ? MAX_RETRIES : 0, signal }, async (retries) => {
      const args = isObject(value) ? value : { input: value };
      const request = buildRequest(definition, args, await auth.credentials(), vault);
      const { response, text } = await exchange({ ...request, signal, newConnection: !canRepeat });
      // 303 is how a server says that a write is done, and where its result can be seen.
      const isDone = response.statusCode === 303 && !SAFE_METHODS.has(definition.method);
      if (isSuccess(response) || isDone) return outputOf(response, text);

      const { statusCode = 0, statusMessage, headers } = response;
      const detail = isRedirect(response)
        ? `It redirects to ${headers.location}, which is not followed.`
        : text;
      const message = `The API answered HTTP ${statusCode} ${statusMessage}. ${detail}`.trim();
      if (statusCode === 401 && auth.forget) {
        auth.forget();
        if (retries === 0) throw new TransientError(message, 0);
      }
      throw isTransientStatus(statusCode)
        ? new TransientError(message, requestedWaitMs(headers, text))
        : new Error(message);
    });
}

function checkDefinition({ url, query = [] }: HttpToolDefinition, input: JsonSchema | undefined): void {
  // An address that starts with a variable can be judged only at the call.
  const fault = url.startsWith('${') ? undefined : addressFault(url.trim().replace(/\$\{[^}]+\}/g, '1'));
  if (fault) throw invalid(['url'], fault);
  const names = input ? Shape.of(input).propertyNames : ['input'];
  for (const [key, used] of [
    ['url', placeholdersIn(url)],
    ['query', query],
  ] as const) {
    const stray = used.find((name) => !names.includes(name));
    if (stray) throw invalid([key], unknownName('argument', stray, names));
  }
}

function buildRequest(
  definition: HttpToolDefinition,
  args: JsonObject,
  credentials: Credentials,
  vault: Vault,
): Omit<OutgoingRequest, 'signal'> {
  const { method, query = [] } = definition;
  const template = openAddress(vault, definition.url);
  const encoding = definition.body ?? (SAFE_METHODS.has(method) || method === 'DELETE' ? undefined : 'json');
  const inAddress = placeholdersIn(template);
  const others = Object.entries(args).filter(([name]) => !inAddress.includes(name));
  const goesInQuery = ([name]: [string, Json]): boolean => !encoding || query.includes(name);
  const fields = Object.fromEntries(others.filter((entry) => !goesInQuery(entry)));

  const url = fillAddress(template, args);
  addToQuery(url, credentials.query ?? {});
  addToQuery(url, Object.fromEntries(others.filter(goesInQuery)));
  const contentType = encoding === 'form' ? 'application/x-www-form-urlencoded' : 'application/json';
  const headers = {
    accept: 'application/json, */*;q=0.8',
    'accept-encoding': 'identity',
    ...(encoding && { 'content-type': contentType }),
    ...openHeaders(vault, definition.headers),
    ...credentials.headers,
  };
  const body = encoding && (encoding === 'form' ? asForm(fields) : JSON.stringify(fields));
  return { url, method, headers, body };
}

const isRedirect = ({ statusCode = 0, headers }: IncomingMessage): boolean =>
  statusCode >= 300 && statusCode < 400 && headers.location !== undefined;

/** Follows the redirects of a read, but never to another origin, which would be given the credentials. */
async function exchange(request: OutgoingRequest): Promise<{ response: IncomingMessage; text: string }> {
  const { origin } = request.url;
  try {
    for (let url = request.url, redirects = 0; ; redirects++) {
      const response = await send({ ...request, url });
      const text = await readText(response, limits.toolOutputBytes);
      if (!isRedirect(response) || redirects === MAX_REDIRECTS) return { response, text };
      const next = httpUrl(response.headers.location ?? '', url);
      if (next?.origin !== origin || !SAFE_METHODS.has(request.method)) return { response, text };
      url = next;
    }
  } catch (error) {
    throw new TransientError(
      `The request to ${origin} failed: ${messageOf(error)}.`,
      undefined,
      'unreachable',
    );
  }
}

/** JSON with a number too long for JavaScript stays text, so that an id keeps every digit. */
function outputOf({ statusCode, statusMessage, headers }: IncomingMessage, text: string): Json {
  if (text === '') return `HTTP ${statusCode} ${statusMessage}`;
  const mayBeJson = (headers['content-type'] ?? '').includes('json') || /^\s*[{[]/.test(text);
  return (mayBeJson && !LOSES_DIGITS.test(text) ? parseJson(text) : undefined) ?? text;
}
