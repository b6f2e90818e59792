import { expect, test } from 'vitest';
import { withoutSecrets } from './secret-settings.ts';

const SECRET = 'planted';
const PROVIDERS = ['openai-compatible', 'openai', 'anthropic', 'google', 'ollama'];
const AUTHS = [
  { type: 'bearer', token: SECRET },
  { type: 'basic', username: 'ana', password: SECRET },
  { type: 'key', name: 'key', value: SECRET },
  { type: 'oauth', clientSecret: SECRET },
];

test.each([
  ...PROVIDERS.map((provider) => ['models', { provider, apiKey: SECRET }]),
  ...AUTHS.flatMap((auth) => [
    ['tools', { type: 'http', auth }],
    ['connectors', { type: 'openapi', auth }],
    ['connectors', { type: 'mcp', auth }],
  ]),
  ['connectors', { type: 'mcp', env: { KEY: SECRET } }],
  ['agents', { type: 'external', apiKey: SECRET, env: { KEY: SECRET } }],
  ['builtins', { apiKey: SECRET, password: SECRET }],
  ['evaluations', { notify: { webhook: SECRET } }],
])('a secret of one of the %s is not shown: %j', (kind, settings) => {
  expect(JSON.stringify(withoutSecrets({ kind, settings }))).not.toContain(SECRET);
});
