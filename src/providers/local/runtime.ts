/** Loads a GGUF model with node-llama-cpp. */

import { availableParallelism, freemem } from 'node:os';
import type { Llama, LlamaModel } from 'node-llama-cpp';
import type { DownloadProgress } from '../../agent/model.ts';
import { causeOf, failure } from '../../definitions/failures.ts';
import type { LocalDefinition } from '../../definitions/model.ts';
import { Batch, type Generation, IN_ORDER_OF_SEQUENCES } from './batch.ts';
import { CHAT_ML, type ChatTemplate, chatTemplate } from './chat-template.ts';
import { promptTokenizer, type Tokenize } from './prompt-tokens.ts';
import { type Generate, sharingReplies } from './same-requests.ts';
import { modelFile } from './source/model-file.ts';

type Runtime = typeof import('node-llama-cpp');

export interface LoadedModel {
  runtime: Runtime;
  model: LlamaModel;
  /** For each reply, with its prompt. */
  contextTokens: number;
  template: ChatTemplate;
  tokenize: Tokenize;
  generate: Generate;
  /** For a short question on the side. It has a context of its own, so that no conversation has to be read again. */
  generateAside(generation: Generation): Promise<void>;
}

export const SIDE_CONTEXT_TOKENS = 1024;
const DEFAULT_CONTEXT_TOKENS = 8192;
const MOST_REPLIES_AT_ONCE = 4;
/** Each reply that is written at once needs a context of its own. With the side context, they take at most this share of free memory. */
const SHARE_OF_MEMORY = 0.4;

/** Each error's message is the rest of a sentence that starts with "The local model …". */
export async function loadModel(
  source: string,
  definition: LocalDefinition,
  onProgress?: (progress: DownloadProgress) => void,
): Promise<LoadedModel> {
  const runtime = await import('node-llama-cpp').catch(() => {
    throw failure('local.needsRuntime', { command: 'npm install --save-exact node-llama-cpp@3.21.1' });
  });
  const modelPath = await modelFile(source, onProgress);
  const llama = await engineFor(runtime, definition.threads);
  const model = await llama.loadModel({ modelPath }).catch((error: unknown) => {
    throw failure('local.notLoaded', { cause: causeOf(error) });
  });
  try {
    const template = await templateOf(model, definition);
    const contextTokens =
      definition.contextTokens ?? Math.min(DEFAULT_CONTEXT_TOKENS, model.trainContextSize);
    const parallel = definition.parallel ?? (await repliesThatFit(model, contextTokens, definition));
    const batch = await batchFor(model, contextTokens, parallel, definition);
    return {
      runtime,
      model,
      contextTokens,
      template,
      tokenize: promptTokenizer(model, template),
      generate: sharingReplies(batch),
      generateAside: sideGenerator(model, definition),
    };
  } catch (error) {
    await model.dispose();
    throw error;
  }
}

/** The side context is made at the first question, since many models are never asked one. */
function sideGenerator(model: LlamaModel, definition: LocalDefinition): LoadedModel['generateAside'] {
  let starting: Promise<Generate> | undefined;
  return async (generation) => {
    starting ??= batchFor(model, SIDE_CONTEXT_TOKENS, 1, definition).then(
      sharingReplies,
      (error: unknown) => {
        starting = undefined;
        throw error;
      },
    );
    const generate = await starting;
    return generate(generation, generation.prompt.join());
  };
}

/** One engine for each limit of threads. Models share them, since each is slow to start and lasts as long as the process. */
const engines = new Map<number, Promise<Llama>>();

function engineFor(runtime: Runtime, threads = Number.POSITIVE_INFINITY): Promise<Llama> {
  // More threads than cores makes it many times slower.
  const maxThreads = Math.min(threads, availableParallelism());
  const engine =
    engines.get(maxThreads) ??
    runtime.getLlama({
      build: 'never',
      skipDownload: true,
      progressLogs: false,
      logLevel: runtime.LlamaLogLevel.disabled,
      maxThreads,
    });
  engines.set(maxThreads, engine);
  return engine;
}

async function templateOf(
  { fileInfo, tokens }: LlamaModel,
  { minConfidence }: LocalDefinition,
): Promise<ChatTemplate> {
  const { Template } = await import('@huggingface/jinja');
  const fixed = {
    bos_token: tokens.bosString ?? '',
    eos_token: tokens.eosString ?? '',
    add_generation_prompt: true,
    enable_thinking: false,
  };
  try {
    const template = new Template(fileInfo.metadata.tokenizer.chat_template ?? CHAT_ML);
    return chatTemplate((variables) => template.render({ ...fixed, ...variables }), minConfidence > 0);
  } catch (error) {
    throw failure('local.badTemplate', { cause: causeOf(error) });
  }
}

async function batchFor(
  model: LlamaModel,
  contextSize: number,
  sequences: number,
  definition: LocalDefinition,
): Promise<Batch> {
  const { llama } = model;
  const threads = definition.threads ?? Math.min(llama.cpuMathCores, llama.maxThreads);
  // On a processor, flash attention makes each token of a reply half again as slow.
  const flashAttention = model.gpuLayers > 0 && 'auto';
  const context = await model
    .createContext({ contextSize, sequences, threads, flashAttention, batching: IN_ORDER_OF_SEQUENCES })
    .catch((error: unknown) => {
      throw failure('local.notStarted', { cause: causeOf(error) });
    });
  return new Batch(Array.from({ length: sequences }, () => context.getSequence()));
}

/** Memory is set aside for the side context first, if the settings allow the question that needs it. */
async function repliesThatFit(
  model: LlamaModel,
  contextTokens: number,
  { minConfidence }: LocalDefinition,
): Promise<number> {
  const memoryFor = (contextSize: number) =>
    model.fileInsights.estimateContextResourceRequirements({ contextSize, modelGpuLayers: model.gpuLayers });
  const reply = memoryFor(contextTokens);
  const side = minConfidence > 0 ? memoryFor(SIDE_CONTEXT_TOKENS) : { cpuRam: 0, gpuVram: 0 };
  const { free: freeVram } = await model.llama.getVramState();
  const inRam = (freemem() * SHARE_OF_MEMORY - side.cpuRam) / reply.cpuRam;
  const inVram = reply.gpuVram > 0 ? (freeVram * SHARE_OF_MEMORY - side.gpuVram) / reply.gpuVram : inRam;
  return Math.max(1, Math.floor(Math.min(MOST_REPLIES_AT_ONCE, inRam, inVram)));
}
