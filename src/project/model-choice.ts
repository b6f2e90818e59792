/** A model named in one line, as in ENSAYO_MODEL and `--model`. */
import { isAbsolute, resolve } from 'node:path';
import { EnsayoError } from '../definitions/errors.ts';
import { DEFAULT_LOCAL_MODEL, isHubModel, type ModelSettings } from '../definitions/model.ts';
import { isFolder, splitModelPath } from '../providers/local/source/model-file.ts';

const PROVIDERS = ['openai', 'anthropic', 'google', 'ollama'] as const;

export const MODEL_FORMS = `PROVIDER:MODEL (${PROVIDERS.join(', ')}), a GGUF file, a model's folder, hf:OWNER/REPO, or URL#MODEL for an OpenAI-compatible server`;

/** Undefined when `choice` has none of those forms. A path starts at `folder`. */
export function modelFromChoice(choice: string, folder = '.'): ModelSettings | undefined {
  const provider = PROVIDERS.find((name) => choice === name || choice.startsWith(`${name}:`));
  if (provider) {
    const model = choice.slice(provider.length + 1).trim();
    if (model) return { provider, model };
    throw new EnsayoError('invalid_model', `Add the name of the model, as in ${provider}:MODEL.`);
  }
  if (choice === 'local') return { provider: 'local', model: DEFAULT_LOCAL_MODEL };
  if (isHubModel(choice)) return { provider: 'local', model: choice };
  if (choice.startsWith('local:')) {
    const source = choice.slice('local:'.length);
    return { provider: 'local', model: isHubModel(source) ? source : resolve(folder, source) };
  }
  if (/^https?:\/\//i.test(choice)) {
    const [, baseUrl, model] = /^([^#]+)#(.+)$/.exec(choice) ?? [];
    if (baseUrl && model)
      return { provider: 'openai-compatible', baseUrl, model, apiKey: '${ENSAYO_API_KEY:-}' };
    throw new EnsayoError(
      'invalid_model',
      'Add the name of the model after "#", as in http://127.0.0.1:8080/v1#qwen3.',
    );
  }
  const path = resolve(folder, choice);
  // What is written as a path is taken for one even if nothing is there, so that the error says so.
  const looksLikePath = /^\.\.?[\\/]|\.gguf$/i.test(choice) || isAbsolute(choice);
  const isLocal = looksLikePath || (choice !== '' && isFolder(splitModelPath(path).path));
  return isLocal ? { provider: 'local', model: path } : undefined;
}
