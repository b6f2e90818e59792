/** A model of the AI SDK that the user made. */
import type { LanguageModelV3 } from '@ai-sdk/provider';
import type { Model, ModelRequest, ReplyEnd, ReplyListener } from '../../agent/model.ts';
import { openHeaders, type Secrets } from '../../agent/secrets.ts';
import { inRehearsal, REHEARSAL_HEADER } from '../../context/rehearsal.ts';
import { invalid } from '../../definitions/errors.ts';
import { isObject, mapValues } from '../../definitions/json.ts';
import type { AiSdkSettings } from '../../definitions/model.ts';
import { remoteModel } from '../remote/model.ts';
import { askSdkModel } from './adapter.ts';
import { unmasked } from './long-numbers.ts';

/** A language model of AI SDK 5 or 6, described so that using Ensayo takes none of the SDK's types. */
export interface AiSdkModel {
  readonly specificationVersion: 'v2' | 'v3';
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: never): PromiseLike<unknown>;
  doStream(options: never): PromiseLike<unknown>;
}

export const isAiSdkModel = (value: unknown): value is AiSdkModel =>
  isObject(value) && typeof value.doStream === 'function' && 'specificationVersion' in value;

export function givenModel(given: AiSdkModel, settings: AiSdkSettings, secrets: Secrets): Model {
  if (!isAiSdkModel(given) || !['v2', 'v3'].includes(given.specificationVersion)) {
    throw invalid(
      ['model'],
      'Give a language model of AI SDK 5 or 6, whose specificationVersion is v2 or v3.',
    );
  }
  const model = given as LanguageModelV3;
  const vault = { secrets, expand: (setting: string) => setting };
  const headers = openHeaders(vault, settings.headers);
  const learnKeys = (): void => void openHeaders(vault, ownHeaders(given));

  async function sendRequest(request: ModelRequest, listener: ReplyListener): Promise<ReplyEnd> {
    const marked = inRehearsal() ? { ...headers, [REHEARSAL_HEADER]: '1' } : headers;
    const target = { model, settings: { ...settings, headers: marked }, numbers: unmasked };
    return askSdkModel(target, request, listener).catch((error: unknown) => {
      learnKeys();
      throw error;
    });
  }

  secrets.expect(learnKeys);
  const name = model.modelId;
  // The SDK adds the API to the name, as in "openai.responses".
  const provider = String(model.provider).replace(/\..*/, '');
  return remoteModel({ name, provider, open: () => ({ model: name }), sendRequest }, settings, secrets);
}

/**
 * The SDK's contract does not show a model's key, yet a server may echo it. The SDK's own providers keep it in
 * `config.headers`. One that is async would go and fetch a token, so it is left alone.
 */
function ownHeaders(model: object): Record<string, string> {
  const source = 'config' in model && isObject(model.config) ? model.config.headers : undefined;
  if (source?.constructor?.name === 'AsyncFunction') return {};
  try {
    const headers: unknown = typeof source === 'function' ? source() : source;
    if (headers instanceof Promise) headers.catch(() => {});
    return isObject(headers) ? mapValues(headers, (value) => String(value ?? '')) : {};
  } catch {
    // It has no key, and says so itself when it is asked.
    return {};
  }
}
