import { t } from '../words/t.ts';

const BRANDS: Record<string, string> = {
  openai: 'OpenAI',
  anthropic: 'Anthropic',
  google: 'Google',
  ollama: 'Ollama',
};

/** Those that can be chosen in the app. A local model is the operator's to define. */
export const PROVIDERS = [...Object.keys(BRANDS), 'openai-compatible', 'scripted'];

export function providerName(provider: string): string {
  if (provider === 'openai-compatible') return t('An OpenAI-compatible server');
  if (provider === 'scripted') return t('Scripted (no language model)');
  return BRANDS[provider] ?? t('Runs on this server');
}
