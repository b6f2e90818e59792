/** OpenAI, Anthropic and Google, through their packages of the AI SDK, which are loaded at the first request. */
import type { LanguageModelV3 } from '@ai-sdk/provider';
import type { Model } from '../../agent/model.ts';
import type { RemoteDefinition } from '../../definitions/model.ts';
import { endpointOf, type ModelEndpoint, type ModelVault } from '../remote/endpoint.ts';
import { remoteModel, type SendRequest } from '../remote/model.ts';
import { services } from '../remote/services.ts';
import { askSdkModel } from './adapter.ts';
import { masked } from './long-numbers.ts';

type HostedDefinition = RemoteDefinition & { provider: keyof typeof packages };

const packages = {
  openai: async () => (await import('@ai-sdk/openai')).createOpenAI,
  anthropic: async () => (await import('@ai-sdk/anthropic')).createAnthropic,
  google: async () => (await import('@ai-sdk/google')).createGoogleGenerativeAI,
};

const providerOptions = {
  // Or else OpenAI keeps every request and reply. The reasoning comes back encrypted instead.
  openai: { store: false },
  // Or else the SDK adds a setting to each tool that the user did not give.
  anthropic: { toolStreaming: false },
};

export function hostedModel(definition: HostedDefinition, vault: ModelVault): Model {
  const { model: name, provider } = definition;
  const open = endpointOf(definition, vault);
  const settings = { ...definition, headers: undefined, providerOptions };
  const service = services[provider];
  let loading: Promise<LanguageModelV3> | undefined;

  const sendRequest: SendRequest = async (request, listener) => {
    loading ??= load(definition, open());
    return askSdkModel({ model: await loading, settings, service, numbers: masked }, request, listener);
  };

  return remoteModel({ name, provider, open, sendRequest }, definition, vault.secrets);
}

async function load(definition: HostedDefinition, endpoint: ModelEndpoint): Promise<LanguageModelV3> {
  const { url, model, headers } = endpoint;
  const { fetchFor } = await import('./fetch.ts');
  const create = await packages[definition.provider]();
  // The key is among the headers. The empty values keep the SDK from looking for another, and from sending its own.
  const options = {
    baseURL: url.origin + url.pathname,
    apiKey: '',
    headers: { authorization: '', ...headers },
    fetch: fetchFor(endpoint, definition.extraBody),
  };
  return create(options).languageModel(model);
}
