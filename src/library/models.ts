import type * as z from 'zod';
import * as schemas from '../definitions/model.ts';
import { parse } from '../definitions/parse.ts';
import { buildModel } from '../project/build-model.ts';
import { codeOrigin, programSecrets } from '../project/origin.ts';
import { type AiSdkModel, givenModel } from '../providers/ai-sdk/given.ts';
import type { Model } from './handles.ts';

type SettingsOf<Schema extends z.ZodType> = Omit<z.input<Schema>, 'provider'>;

const make = (provider: string, settings: object): Model =>
  buildModel(
    parse(schemas.model, { provider, ...settings }),
    codeOrigin(),
    (name) => process.env[name] ?? '',
  );

/** A model at OpenAI, through its Responses API. With no `apiKey`, the key is OPENAI_API_KEY. */
export function openai(settings: SettingsOf<typeof schemas.openaiModel>): Model {
  return make('openai', settings);
}

/** A model at Anthropic. With no `apiKey`, the key is ANTHROPIC_API_KEY. */
export function anthropic(settings: SettingsOf<typeof schemas.anthropicModel>): Model {
  return make('anthropic', settings);
}

/** A model of the Gemini API. With no `apiKey`, the key is GEMINI_API_KEY. */
export function google(settings: SettingsOf<typeof schemas.googleModel>): Model {
  return make('google', settings);
}

/** A model served by Ollama. A request that overflows `contextTokens` is an error, never a silent cut. */
export function ollama(settings: SettingsOf<typeof schemas.ollamaModel>): Model {
  return make('ollama', settings);
}

/** Any language model of the AI SDK, with settings. Without any, `createAgent` takes it as it is. */
export function aiSdkModel(model: AiSdkModel, settings: z.input<typeof schemas.aiSdkSettings> = {}): Model {
  return givenModel(model, parse(schemas.aiSdkSettings, settings), programSecrets);
}

/** A model behind any server that speaks OpenAI's chat-completions format. */
export function openaiCompatible(settings: SettingsOf<typeof schemas.openaiCompatibleModel>): Model {
  return make('openai-compatible', settings);
}

/** A GGUF model that runs in this process. It needs the package node-llama-cpp. */
export function localModel(settings: SettingsOf<typeof schemas.localModel> = {}): Model {
  return make('local', settings);
}

/** Replies that were written beforehand, for tests. Every result says that it is scripted. */
export function scriptedModel(settings: SettingsOf<typeof schemas.scriptedModel>): Model {
  return make('scripted', settings);
}
