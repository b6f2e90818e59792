import type { Model } from '../agent/model.ts';
import type { ModelDefinition } from '../definitions/model.ts';
import { hostedModel } from '../providers/ai-sdk/hosted.ts';
import { localModel } from '../providers/local/model.ts';
import { ollamaModel } from '../providers/ollama/model.ts';
import { openaiCompatibleModel } from '../providers/openai-compatible/model.ts';
import { scriptedModel } from '../providers/scripted.ts';
import type { Origin } from './origin.ts';

/** `variable` reads a provider's usual variables. By default, it reaches only what `${…}` does in `origin`. */
export function buildModel(
  definition: ModelDefinition,
  origin: Origin,
  variable = (name: string): string => origin.expand(`\${${name}:-}`),
): Model {
  const vault = { ...origin, variable };
  switch (definition.provider) {
    case 'openai-compatible':
    case 'openai':
      return openaiCompatibleModel(definition, vault);
    case 'anthropic':
    case 'google':
      return hostedModel(definition, vault);
    case 'ollama':
      return ollamaModel(definition, vault);
    case 'local':
      return localModel(definition, origin, origin.folder);
    case 'scripted':
      return scriptedModel(definition);
  }
}
