/** One request to any language model of the AI SDK. */
import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3StreamPart,
} from '@ai-sdk/provider';
import { type ModelRequest, parametersOf, type ReplyEnd } from '../../agent/model.ts';
import { asText, type JsonObject, mapLongNumbers, toJson } from '../../definitions/json.ts';
import type { AiSdkSettings } from '../../definitions/model.ts';
import { SilenceError } from '../../network/request.ts';
import type { AttemptListener } from '../remote/attempt.ts';
import { brokeOff, notAReply, notReached } from '../remote/failures.ts';
import { LINGER_MS } from '../remote/model.ts';
import type { Service } from '../remote/services.ts';
import { addCacheMarks } from './cache-marks.ts';
import { bodyError, requestError, streamError } from './errors.ts';
import type { Passage } from './long-numbers.ts';
import { toPrompt } from './prompt.ts';
import { Reply } from './reply.ts';
import { Watch } from './watch.ts';

export interface Target {
  model: LanguageModelV3;
  /** Its `headers` are sent as they are. */
  settings: Omit<AiSdkSettings, 'headers'> & { headers?: Record<string, string>; extraBody?: JsonObject };
  service?: Service;
  passage: Passage;
}

export async function askSdkModel(
  target: Target,
  request: ModelRequest,
  listener: AttemptListener,
): Promise<ReplyEnd> {
  const { model, settings, service } = target;
  const watch = new Watch(request.signal, settings.timeoutMs);
  const options = { ...callOptions(target, request), abortSignal: watch.signal };
  if (wantsCacheMarks(target)) addCacheMarks(options, request);
  const reply = new Reply(listener, target.passage);
  const failed = (error: unknown): never => {
    throw error instanceof SilenceError ? notReached(error) : requestError(error, service);
  };

  try {
    if (request.stream) {
      const { stream, response } = await watch.wait(() => model.doStream(options)).catch(failed);
      if (response?.headers?.['content-type']?.includes('html')) throw notAReply('a web page');
      await readParts(stream.getReader(), reply, watch);
    } else {
      const result = await watch.wait(() => model.doGenerate(options)).catch(failed);
      for (const part of result.content) if (!reply.isDropped) reply.add(part);
      reply.inspect(result.response?.body);
      reply.finish(result);
      if (!reply.isOver && result.content.length === 0)
        throw bodyError(asText(toJson(result.response?.body)));
    }
    return reply.end(model.provider, settings.maxTokens);
  } finally {
    watch.end();
  }
}

/** Marks of Ensayo's could clash with the caching that the user has set. */
const wantsCacheMarks = ({ model, settings }: Target): boolean =>
  /anthropic/.test(model.provider) &&
  settings.extraBody?.cache_control === undefined &&
  settings.providerOptions?.anthropic?.cacheControl === undefined;

function callOptions(
  { model, settings, passage }: Target,
  request: ModelRequest,
): LanguageModelV3CallOptions {
  const tools = (request.protocol === 'native' ? request.tools : []).map((tool) => ({
    type: 'function' as const,
    name: tool.name,
    description: tool.description,
    inputSchema: passage.schema(parametersOf(tool)),
    // The Responses API is strict unless told otherwise, and then makes the model write every optional argument.
    ...(/\.responses$/.test(model.provider) && { strict: false }),
  }));
  return {
    prompt: toPrompt(request.messages, model.provider, passage),
    tools: tools.length > 0 ? tools : undefined,
    temperature: settings.temperature,
    maxOutputTokens: settings.maxTokens,
    providerOptions: mapLongNumbers(
      settings.providerOptions,
      Number,
    ) as LanguageModelV3CallOptions['providerOptions'],
    headers: settings.headers,
    // So that a ping, which is no part of the reply, still counts as a sign of life.
    includeRawChunks: request.stream,
  };
}

async function readParts(
  reader: ReadableStreamDefaultReader<LanguageModelV3StreamPart>,
  reply: Reply,
  watch: Watch,
): Promise<void> {
  const next = () => watch.wait(() => reader.read());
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
    watch.allowSilence(LINGER_MS);
    await next().catch(() => {});
  } finally {
    reader.cancel().catch(() => {});
  }
}
