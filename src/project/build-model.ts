import type { Model } from '../agent/model.ts';
import type { ModelDefinition } from '../definitions/model.ts';
import { localModel } from '../providers/local/model.ts';
import { openaiCompatibleModel } from '../providers/openai-compatible/model.ts';
import { scriptedModel } from '../providers/scripted.ts';
import type { Origin } from './origin.ts';

export function buildModel(definition: ModelDefinition, origin: Origin): Model {
  switch (definition.provider) {
    case 'openai-compatible':
      return openaiCompatibleModel(definition, origin);
    case 'local':
      return localModel(definition, origin, origin.folder);
    case 'scripted':
      return scriptedModel(definition);
  }
}
