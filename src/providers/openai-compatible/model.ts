/** Any server that speaks OpenAI's chat-completions format. */
import type { IncomingMessage } from 'node:http';
import {
  estimateInputTokens,
  type Model,
  type ModelRequest,
  type ReplyEnd,
  type ReplyListener,
} from '../../agent/model.ts';
import { expectSecrets, openAddress, openHeaders, openSecret, type Vault } from '../../agent/secrets.ts';
import { EnsayoError, ModelError, messageOf } from '../../definitions/errors.ts';
import { parseJson } from '../../definitions/json.ts';
import type { OpenaiCompatibleDefinition } from '../../definitions/model.ts';
import { clip } from '../../definitions/text.ts';
import { httpUrl, isSuccess, readText, send } from '../../network/request.ts';
import { isTransientStatus, requestedWaitMs, TransientError, withRetries } from '../../network/retry.ts';
import { traitsOf } from '../traits.ts';
import { errorText, readCompletion } from './completion.ts';
import { type Quirks, quirkIn, requestBody } from './request-body.ts';

interface Endpoint {
  url: URL;
  model: string;
  headers: Record<string, string>;
}

const REFUSAL_BYTES = 64 * 1024;
const LONGEST_MESSAGE = 1000;

export function openaiCompatibleModel(definition: OpenaiCompatibleDefinition, vault: Vault): Model {
  const { maxRetries, maxTokens, timeoutMs } = definition;
  let quirks: Quirks = { refusesStreamOptions: false, wantsMaxCompletionTokens: false };
  expectSecrets(vault, {
    address: definition.baseUrl,
    headers: definition.headers,
    keys: [definition.apiKey ?? ''],
  });
  let opened: Endpoint | undefined;
  const endpoint = (): Endpoint => (opened ??= openEndpoint(definition, vault));

  async function attempt(request: ModelRequest, listener: ReplyListener): Promise<ReplyEnd> {
    const { url, model, headers } = endpoint();
    const known = quirks;
    const body = requestBody(definition, model, request, known);
    const response = await send({
      url,
      method: 'POST',
      headers,
      body,
      signal: request.signal,
      silenceMs: timeoutMs,
    }).catch((error: unknown) => {
      throw new TransientError(
        `could not be reached: ${messageOf(error)}. Check "baseUrl", and that it is running.`,
      );
    });
    if (isSuccess(response)) return readCompletion(response, request.stream, listener, maxTokens);

    const refusal = await readText(response, REFUSAL_BYTES).catch(messageOf);
    const quirk = [400, 422].includes(response.statusCode ?? 0) && quirkIn(refusal, known);
    if (!quirk) throw refusalError(response, refusal);
    quirks = { ...quirks, ...quirk };
    return attempt(request, listener);
  }

  return {
    name: definition.model,
    ...traitsOf(definition),
    prepare: async () => void endpoint(),
    async reply(request, listener) {
      const { url, model } = endpoint();
      try {
        checkFits(request, definition.contextTokens);
        return await withRetries({ maxRetries, signal: request.signal }, (retries) => {
          if (retries > 0) listener.restart();
          return attempt(request, listener);
        });
      } catch (error) {
        const message = vault.secrets.hideIn(`The model "${model}" at ${url.origin} ${messageOf(error)}`);
        throw new ModelError(clip(message, LONGEST_MESSAGE));
      }
    },
  };
}

function openEndpoint(definition: OpenaiCompatibleDefinition, vault: Vault): Endpoint {
  const model = vault.expand(definition.model);
  const url = httpUrl(openAddress(vault, definition.baseUrl));
  if (!url) {
    throw new EnsayoError(
      'invalid_address',
      `The "baseUrl" of "${model}" must start with http:// or https://.`,
    );
  }
  url.pathname = `${url.pathname.replace(/(?:\/chat\/completions)?\/?$/, '')}/chat/completions`;
  const key = openSecret(vault, definition.apiKey ?? '').trim();
  const headers = {
    'content-type': 'application/json',
    ...(key && { authorization: `Bearer ${key}` }),
    ...openHeaders(vault, definition.headers),
  };
  return { url, model, headers };
}

/** Some servers drop the start of a prompt that is too long, and say nothing. */
function checkFits(request: ModelRequest, contextTokens: number | undefined): void {
  if (contextTokens === undefined) return;
  const tokens = estimateInputTokens(request);
  if (tokens <= contextTokens) return;
  throw new Error(
    `was not asked: the request has about ${tokens} tokens, and "contextTokens" is ${contextTokens}.`,
  );
}

function refusalError({ statusCode = 0, headers }: IncomingMessage, body: string): Error {
  const advice = adviceOn(statusCode, body);
  const message = `answered HTTP ${statusCode}. ${advice ? `${advice} ` : ''}It said: ${errorText(parseJson(body) ?? body)}`;
  const mayPass = !advice && isTransientStatus(statusCode);
  return mayPass ? new TransientError(message, requestedWaitMs(headers, body)) : new Error(message);
}

/** For a refusal that trying again cannot mend. */
function adviceOn(status: number, body: string): string | undefined {
  if (status === 401 || status === 403) return 'Check "apiKey".';
  if (status === 404 || (status >= 300 && status < 400))
    return 'Check "model" and "baseUrl" (it usually ends in /v1).';
  if (body.includes('insufficient_quota')) return 'The account of this "apiKey" has no quota left.';
  return undefined;
}
