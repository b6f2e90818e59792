/** A model that runs in this process, with no server and no key. */
import { basename, resolve } from 'node:path';
import type { ChatModelFunctions, LlamaChatResponseChunk } from 'node-llama-cpp';
import type { Model, ModelRequest, ReplyEnd, ReplyListener } from '../../agent/model.ts';
import type { Vault } from '../../agent/secrets.ts';
import { onAbort, unlessAborted } from '../../context/abort.ts';
import { ModelError, messageOf } from '../../definitions/errors.ts';
import type { LocalDefinition } from '../../definitions/model.ts';
import { traitsOf } from '../traits.ts';
import { toChatHistory } from './chat-history.ts';
import { functionsOf, inputOf } from './functions.ts';
import { replyGrammar } from './grammar.ts';
import { isHubModel, type LoadedModel, loadModel } from './runtime.ts';

const DEFAULT_MAX_TOKENS = 1024;

/** A relative path starts at `folder`. */
export function localModel(definition: LocalDefinition, vault: Vault, folder: string): Model {
  const name = isHubModel(definition.model) ? definition.model : basename(definition.model);
  let loading: Promise<LoadedModel> | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  const load = (onProgress?: Parameters<typeof loadModel>[2]): Promise<LoadedModel> => {
    const source = vault.expand(definition.model);
    loading ??= loadModel(
      isHubModel(source) ? source : resolve(folder, source),
      definition,
      onProgress,
    ).catch((error: unknown) => {
      loading = undefined;
      throw new ModelError(`The local model "${source}" ${messageOf(error)}`);
    });
    return loading;
  };

  async function replyInTurn(request: ModelRequest, listener: ReplyListener): Promise<ReplyEnd> {
    const loaded = await load();
    // There is one context, so requests take turns. Each reuses the prefix that it shares with the last.
    const turn = queue.then(() => generate(loaded, definition, request, listener));
    queue = turn.catch(() => {});
    return turn.catch((error: unknown) => {
      throw new ModelError(`The local model "${name}" failed: ${messageOf(error)}`);
    });
  }

  return {
    name,
    provider: 'local',
    ...traitsOf(definition),
    prepare: async (onProgress) => void (await load(onProgress)),
    // A step that is stopped does not wait for a download, or for its turn.
    reply: (request, listener) => unlessAborted(replyInTurn(request, listener), request.signal),
  };
}

async function generate(
  { llama, chat }: LoadedModel,
  definition: LocalDefinition,
  request: ModelRequest,
  listener: ReplyListener,
): Promise<ReplyEnd> {
  request.signal?.throwIfAborted();
  const chatHistory = toChatHistory(request.messages);
  const functions = request.protocol === 'native' ? functionsOf(request.tools) : undefined;
  const { contextText } = chat.chatWrapper.generateContextState({
    chatHistory,
    availableFunctions: functions,
  });
  const inputTokens = contextText.tokenize(chat.model.tokenizer).length;
  const { contextSize, tokenMeter } = chat.sequence;
  // The runtime would drop the start of the conversation rather than overflow, and say nothing.
  const room = contextSize - inputTokens - 2;
  if (room < 1) {
    throw new Error(
      `the request has ${inputTokens} tokens, and its context holds ${contextSize}. Raise "contextTokens".`,
    );
  }

  const wantsGrammar = request.protocol === 'xml' && definition.grammar && !definition.startsInReasoning;
  const grammar = wantsGrammar
    ? await llama.createGrammar({ grammar: replyGrammar(request.tools, request.outputSchema) })
    : undefined;
  const controller = new AbortController();
  const stopListening = onAbort(request.signal, () => controller.abort());
  const tokensBefore = tokenMeter.usedOutputTokens;
  const options = {
    maxTokens: Math.min(definition.maxTokens ?? DEFAULT_MAX_TOKENS, room),
    temperature: definition.temperature,
    // A penalty on repeats works against copying an id or a figure.
    repeatPenalty: false as const,
    signal: controller.signal,
    stopOnAbortSignal: true,
    onResponseChunk({ type, text }: LlamaChatResponseChunk) {
      if (controller.signal.aborted) return;
      const wantsMore = type === 'segment' ? listener.reasoning(text) : listener.text(text);
      if (!wantsMore) controller.abort();
    },
  };
  const { metadata, functionCalls = [] } = await chat
    .generateResponse<ChatModelFunctions>(
      chatHistory,
      functions ? { ...options, functions } : { ...options, grammar },
    )
    .finally(stopListening);
  request.signal?.throwIfAborted();

  const calls = functionCalls.map(({ functionName, params }, index) => ({
    id: `local_${request.conversation.length}_${index}`,
    tool: functionName,
    input: inputOf(
      request.tools.find(({ name }) => name === functionName),
      params,
    ),
  }));
  const usage = { inputTokens, outputTokens: tokenMeter.usedOutputTokens - tokensBefore };
  return { cutOff: metadata.stopReason === 'maxTokens', calls, usage };
}
