import type { Model } from '../agent/model.ts';
import type { ModelDefinition } from '../definitions/model.ts';
import { hostedModel } from '../providers/ai-sdk/hosted.ts';
import { localModel } from '../providers/local/model.ts';
import { ollamaModel } from '../providers/ollama/model.ts';
import { openaiCompatibleModel } from '../providers/openai-compatible/model.ts';
import type { ModelVault } from '../providers/remote/endpoint.ts';
import { scriptedModel } from '../providers/scripted.ts';
import type { Origin } from './origin.ts';

/** `variable` reads a provider's usual variables. By default, it reaches only what `${…}` does in `origin`. */
export function buildModel(
  definition: ModelDefinition,
  origin: Origin,
  variable = (name: string): string => origin.expand(`\${${name}:-}`),
): Model {
  const model = modelOf(definition, { ...origin, variable });
  function shownName(): string {
    try {
      return origin.expand(model.name);
    } catch {
      // A replay needs no variable to be set.
      return model.name;
    }
  }
  const source = 'replies' in definition ? definition.replies : Reflect.get(definition, 'baseUrl');
  return Object.assign(model, { shownName, source });
}

function modelOf(definition: ModelDefinition, vault: Origin & ModelVault): Model {
  switch (definition.provider) {
    case 'openai-compatible':
      return openaiCompatibleModel(definition, vault);
    case 'openai':
    case 'anthropic':
    case 'google':
      return hostedModel(definition, vault);
    case 'ollama':
      return ollamaModel(definition, vault);
    case 'local':
      return localModel(definition, vault, vault.folder);
    case 'scripted':
      return scriptedModel(definition);
  }
}
