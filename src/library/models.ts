import type * as z from 'zod';
import * as schemas from '../definitions/model.ts';
import { parse } from '../definitions/parse.ts';
import { buildModel } from '../project/build-model.ts';
import { codeOrigin } from '../project/origin.ts';
import type { Model } from './handles.ts';

type SettingsOf<Schema extends z.ZodType> = Omit<z.input<Schema>, 'provider'>;

const make = (provider: string, settings: object): Model =>
  buildModel(parse(schemas.model, { provider, ...settings }), codeOrigin());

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
