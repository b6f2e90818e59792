/** What differs between the servers that providers talk to. */

import type { RemoteDefinition } from '../../definitions/model.ts';
import { type Reason, reason } from '../../definitions/reason.ts';

export interface Service {
  /** With no `baseUrl`: the variable that may name the server, and else its usual address. */
  address?: { variable: string; usual: string };
  /** With no `apiKey`, the first of these that is set. */
  keyVariables: string[];
  /** The header that holds the key alone. Without one, the key is a bearer token. */
  keyHeader?: string;
  /** Its usual address refuses a request with no key. */
  needsKey: boolean;
  /** The path to use, from that of `baseUrl` without its last "/". */
  path(given: string): string;
  /** For a refusal of its own that trying again cannot mend. */
  advise?(said: string): Reason | undefined;
  /** One more cause of a 404. */
  notFound?: Reason;
}

const VERSION = /\/v\d\w*(?=\/|$)/;
const LAST_VERSION = /\/v\d\w*$/;
const COMPLETIONS = /(?:\/chat\/completions)?$/;

/** Some gateways have the version in the middle of their path. */
function openaiRoot(path: string): string {
  const root = path.replace(/\/(?:chat\/completions|responses)$/, '');
  return VERSION.test(root) ? root : `${root}/v1`;
}

export const withOpenaiVersion = (path: string): string => `${openaiRoot(path)}/chat/completions`;

const endingIn = (version: string, path: string): string => (LAST_VERSION.test(path) ? path : path + version);

export const services: Record<RemoteDefinition['provider'], Service> = {
  'openai-compatible': {
    keyVariables: [],
    needsKey: false,
    path: (given) => given.replace(COMPLETIONS, '/chat/completions'),
  },
  openai: {
    address: { variable: 'OPENAI_BASE_URL', usual: 'https://api.openai.com' },
    keyVariables: ['OPENAI_API_KEY'],
    needsKey: true,
    path: openaiRoot,
    advise: (said) =>
      /Unknown parameter|this parameter has moved|reasoning_effort/.test(said)
        ? reason('models.checkExtraBody')
        : undefined,
    notFound: reason('models.useCompatible'),
  },
  anthropic: {
    address: { variable: 'ANTHROPIC_BASE_URL', usual: 'https://api.anthropic.com' },
    keyVariables: ['ANTHROPIC_API_KEY'],
    keyHeader: 'x-api-key',
    needsKey: true,
    path: (given) => endingIn('/v1', given.replace(/\/messages$/, '')),
  },
  google: {
    address: { variable: 'GOOGLE_GEMINI_BASE_URL', usual: 'https://generativelanguage.googleapis.com' },
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY', 'GOOGLE_API_KEY'],
    keyHeader: 'x-goog-api-key',
    needsKey: true,
    path: (given) => endingIn('/v1beta', given),
  },
  ollama: {
    address: { variable: 'OLLAMA_HOST', usual: 'http://127.0.0.1:11434' },
    keyVariables: ['OLLAMA_API_KEY'],
    needsKey: false,
    path: (given) => given.replace(/(?:\/v1|\/api|\/api\/chat)?$/, '/api/chat'),
    advise(said) {
      if (/(?:exceed|longer than).{0,40}context/i.test(said)) return reason('models.raiseContext');
      if (/model .{0,200}not found/.test(said)) return reason('models.pullModel');
      return said.includes('does not support tools') ? reason('models.useXml') : undefined;
    },
  },
};
