/** Finds, downloads and loads a GGUF model with node-llama-cpp. */
import { existsSync } from 'node:fs';
import { availableParallelism, homedir } from 'node:os';
import { join } from 'node:path';
import type { Llama, LlamaChat } from 'node-llama-cpp';
import type { DownloadProgress } from '../../agent/model.ts';
import { messageOf } from '../../definitions/errors.ts';
import type { LocalDefinition } from '../../definitions/model.ts';

type Runtime = typeof import('node-llama-cpp');
type OnProgress = ((progress: DownloadProgress) => void) | undefined;

export interface LoadedModel {
  llama: Llama;
  chat: LlamaChat;
}

const DEFAULT_CONTEXT_TOKENS = 8192;
const DOWNLOAD_SILENCE_MS = 60_000;

export const isHubModel = (source: string): boolean => source.startsWith('hf:');

/** Its errors go on from "The local model …". */
export async function loadModel(
  source: string,
  definition: LocalDefinition,
  onProgress: OnProgress,
): Promise<LoadedModel> {
  if (!isHubModel(source) && !existsSync(source))
    throw new Error('does not exist. Give a GGUF file, or hf:OWNER/REPO.');
  const runtime = await import('node-llama-cpp').catch(() => {
    throw new Error('needs its runtime. Add it with: npm install --save-exact node-llama-cpp@3.21.1');
  });
  const modelPath = isHubModel(source) ? await download(runtime, source, onProgress) : source;
  try {
    return await open(runtime, modelPath, definition);
  } catch (error) {
    throw new Error(`could not be loaded: ${messageOf(error)}. It must be a whole GGUF file.`);
  }
}

async function download(runtime: Runtime, model: string, onProgress: OnProgress): Promise<string> {
  const controller = new AbortController();
  const stalled = new Promise<never>((_, reject) => {
    controller.signal.addEventListener('abort', () =>
      reject(new Error(`nothing came for ${DOWNLOAD_SILENCE_MS / 1000} s`)),
    );
  });
  const timer = setTimeout(() => controller.abort(), DOWNLOAD_SILENCE_MS);
  let doneBytes = 0;
  try {
    const file = runtime.resolveModelFile(model, {
      directory: process.env.ENSAYO_MODELS_DIR || join(homedir(), '.cache', 'ensayo', 'models'),
      cli: false,
      deleteTempFileOnCancel: false,
      signal: controller.signal,
      onProgress({ downloadedSize, totalSize }) {
        if (downloadedSize > doneBytes) timer.refresh();
        doneBytes = downloadedSize;
        onProgress?.({ model, doneBytes, totalBytes: totalSize });
      },
    });
    return await Promise.race([file, stalled]);
  } catch (error) {
    throw new Error(`could not be downloaded: ${messageOf(error)}.`);
  } finally {
    clearTimeout(timer);
  }
}

/** By their limit of threads. Models share them: each takes a while to start, and stays until the process ends. */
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

async function open(runtime: Runtime, modelPath: string, definition: LocalDefinition): Promise<LoadedModel> {
  const llama = await engineFor(runtime, definition.threads);
  const model = await llama.loadModel({ modelPath });
  const context = await model.createContext({
    contextSize: definition.contextTokens ?? Math.min(DEFAULT_CONTEXT_TOKENS, model.trainContextSize),
    threads: definition.threads ?? Math.min(llama.cpuMathCores, llama.maxThreads),
  });
  const chatWrapper = runtime.resolveChatWrapper(model, {
    warningLogs: false,
    customWrapperSettings: {
      qwen: { thoughts: 'discourage' },
      jinjaTemplate: { additionalRenderParameters: { enable_thinking: false } },
    },
  });
  return { llama, chat: new runtime.LlamaChat({ contextSequence: context.getSequence(), chatWrapper }) };
}
