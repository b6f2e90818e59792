/** One request to any language model of the AI SDK. */

import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3StreamPart,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import { type ModelRequest, parametersOf, type ReplyEnd, type ReplyListener } from '../../agent/model.ts';
import { asText, type JsonObject, mapLongNumbers, toJson } from '../../definitions/json.ts';
import type { AiSdkSettings } from '../../definitions/model.ts';
import { reason } from '../../definitions/reason.ts';
import type { Message } from '../../definitions/values.ts';
import { SilenceError } from '../../network/request.ts';
import { brokeOff, notAReply, notReached } from '../remote/failures.ts';
import { LINGER_MS } from '../remote/model.ts';
import type { Service } from '../remote/services.ts';
import { bodyError, requestError, streamError } from './errors.ts';
import type { NumberHandling } from './long-numbers.ts';
import { toPrompt } from './prompt.ts';
import { SdkReply } from './reply.ts';
import { Watchdog } from './watchdog.ts';

export interface Target {
  model: LanguageModelV3;
  /** Its `headers` are sent as they are. */
  settings: Omit<AiSdkSettings, 'headers'> & { headers?: Record<string, string>; extraBody?: JsonObject };
  service?: Service;
  numbers: NumberHandling;
}

export async function askSdkModel(
  target: Target,
  request: ModelRequest,
  listener: ReplyListener,
): Promise<ReplyEnd> {
  const { model, settings, service } = target;
  const watchdog = new Watchdog(request.signal, settings.timeoutMs);
  const options = { ...callOptions(target, request), abortSignal: watchdog.signal };
  if (wantsCacheMarks(target)) addCacheMarks(options, request);
  const reply = new SdkReply(listener, target.numbers);
  const failed = (error: unknown): never => {
    throw error instanceof SilenceError ? notReached(error) : requestError(error, service);
  };

  try {
    if (request.stream) {
      const { stream, response } = await watchdog.wait(() => model.doStream(options)).catch(failed);
      if (response?.headers?.['content-type']?.includes('html')) throw notAReply(reason('models.webPage'));
      await readParts(stream.getReader(), reply, watchdog);
    } else {
      const result = await watchdog.wait(() => model.doGenerate(options)).catch(failed);
      for (const part of result.content) if (!reply.isDropped) reply.add(part);
      reply.inspect(result.response?.body);
      reply.finish(result);
      if (!reply.isOver && result.content.length === 0)
        throw bodyError(asText(toJson(result.response?.body)));
    }
    return reply.end(model.provider, settings.maxTokens);
  } finally {
    watchdog.end();
  }
}

/** Claude caches the start of a request only up to a mark, and charges more for what it writes to the cache. */
const MARK = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/** Marks what all of an agent's requests share, and the end of a request that the next one will extend. */
function addCacheMarks({ prompt, tools }: LanguageModelV3CallOptions, request: ModelRequest): void {
  const shared =
    prompt[0]?.role === 'system' ? prompt[0] : tools?.findLast((tool) => tool.type === 'function');
  if (shared) shared.providerOptions = MARK;
  const last = prompt.at(-1);
  if (last && willBeExtended(request)) last.providerOptions = MARK;
}

const replyCount = (messages: readonly Message[]): number =>
  messages.filter(({ role }) => role === 'assistant').length;

/** False for a judge, which has no tools and is asked once, and for a template that rewrites earlier replies as text. */
const willBeExtended = ({ tools, messages, conversation }: ModelRequest): boolean =>
  tools.length > 0 && replyCount(messages) >= replyCount(conversation);

/** Marks of Ensayo's could clash with the caching that the user has set. */
const wantsCacheMarks = ({ model, settings }: Target): boolean =>
  /anthropic/.test(model.provider) &&
  settings.extraBody?.cache_control === undefined &&
  settings.providerOptions?.anthropic?.cacheControl === undefined;

function callOptions(
  { model, settings, numbers }: Target,
  request: ModelRequest,
): LanguageModelV3CallOptions {
  const tools = (request.protocol === 'native' ? request.tools : []).map((tool) => ({
    type: 'function' as const,
    name: tool.name,
    description: tool.description,
    inputSchema: numbers.schema(parametersOf(tool)),
    // The Responses API is strict unless told otherwise, and then makes the model write every optional argument.
    ...(/\.responses$/.test(model.provider) && { strict: false }),
  }));
  return {
    prompt: toPrompt(request.messages, model.provider, numbers),
    tools: tools.length > 0 ? tools : undefined,
    temperature: settings.temperature,
    maxOutputTokens: settings.maxTokens,
    providerOptions: mapLongNumbers(settings.providerOptions, Number) as SharedV3ProviderOptions | undefined,
    headers: settings.headers,
    // So that a ping, which is no part of the reply, still counts as a sign of life.
    includeRawChunks: request.stream,
  };
}

async function readParts(
  reader: ReadableStreamDefaultReader<LanguageModelV3StreamPart>,
  reply: SdkReply,
  watchdog: Watchdog,
): Promise<void> {
  const next = () => watchdog.wait(() => reader.read());
  try {
    while (!reply.isOver && !reply.isDropped) {
      const part = await next().catch((error: unknown) => {
        throw streamError(error);
      });
      if (part.done) throw brokeOff();
      reply.add(part.value);
    }
    if (reply.isDropped) return;
    // A response that is read to its end leaves its connection open for the next request.
    watchdog.allowSilence(LINGER_MS);
    await next().catch(() => {});
  } finally {
    reader.cancel().catch(() => {});
  }
}
