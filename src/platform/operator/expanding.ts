/** The settings in which a project file's `${…}` means a variable. Anywhere else it is text. */
import type { Path } from '../../definitions/errors.ts';
import type { Kind } from '../entries/kinds.ts';
import { textsIn } from '../entries/paths.ts';
import { type Settings, seedsIn } from '../entries/references.ts';

const AUTH = ['token', 'username', 'password', 'value', 'tokenUrl', 'clientId', 'clientSecret'];
const HEADERS = ['headers.*', 'headers.*.value'];
const OF_A_REQUEST = ['url', ...HEADERS, ...AUTH.map((key) => `auth.${key}`)];
const OF_A_COMMAND = ['command.*', 'env.*'];

const EXPANDING: Partial<Record<Kind, string[]>> = {
  models: ['model', 'baseUrl', 'apiKey', ...HEADERS],
  tools: [...OF_A_REQUEST, 'connection'],
  builtins: ['url', 'apiKey', 'allow.*', 'host', 'port', 'user', 'password', 'from'],
  connectors: [
    ...OF_A_REQUEST,
    ...OF_A_COMMAND,
    'spec',
    'specHeaders.*',
    'specHeaders.*.value',
    'baseUrl',
    'allowRefs.*',
  ],
  agents: [...OF_A_REQUEST, ...OF_A_COMMAND, 'instructions', 'apiKey'],
  evaluations: ['notify.webhook'],
};

export function expandingTexts(entry: Settings): { path: Path; text: string }[] {
  const { kind, settings } = entry;
  // The "model" of an outside agent is a word in its request.
  const patterns = [...(EXPANDING[kind] ?? []), ...(settings.type === 'external' ? ['model'] : [])];
  return [...textsIn(settings, ...patterns), ...seedsIn(entry)];
}
