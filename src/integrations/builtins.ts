import type { Vault } from '../agent/secrets.ts';
import type { Tool } from '../agent/tool.ts';
import type { BuiltinDefinitions, BuiltinName } from '../definitions/builtins.ts';
import type { JsonSchema } from '../definitions/values.ts';
import { calculate } from './calculator.ts';
import { tellTime } from './current-time.ts';
import { mailSender } from './mail/send-email.ts';
import { pageFetcher } from './page/fetch-page.ts';
import { webSearcher } from './search/web-search.ts';

export interface Builtin<Definition> {
  description: string;
  input?: JsonSchema;
  readOnly: boolean;
  isPure?: Tool['isPure'];
  /** Nothing is read from `vault`, and no connection is made, before the first call. */
  build(definition: Partial<Definition>, vault: Vault): Tool['execute'];
}

const RECIPIENTS: JsonSchema = {
  anyOf: [{ type: 'string' }, { type: 'array', items: { type: 'string' } }],
  description: 'One mail address, or a list of them.',
};

export const builtinTools: { [Name in BuiltinName]: Builtin<BuiltinDefinitions[Name]> } = {
  web_search: {
    description: 'Search the web for a few words. Gives the title, url and a snippet of each result.',
    readOnly: true,
    build: webSearcher,
  },
  fetch_page: {
    description: 'Read a web page as text.',
    input: {
      type: 'object',
      properties: { url: { type: 'string', description: 'Starts with https:// or http://.' } },
      required: ['url'],
    },
    readOnly: true,
    build: pageFetcher,
  },
  send_email: {
    description: 'Send an email in plain text.',
    input: {
      type: 'object',
      properties: { to: RECIPIENTS, subject: { type: 'string' }, body: { type: 'string' }, cc: RECIPIENTS },
      required: ['to', 'subject', 'body'],
      additionalProperties: false,
    },
    readOnly: false,
    build: mailSender,
  },
  calculator: {
    description: 'Work out an arithmetic expression, such as (12.5 + 3) * 4 or round(sqrt(2), 3).',
    readOnly: true,
    isPure: () => true,
    build: () => (expression) => calculate(String(expression)),
  },
  current_time: {
    description: 'Give the current date and time.',
    input: {
      type: 'object',
      properties: { timeZone: { type: 'string', description: 'Such as Europe/Madrid. UTC if left out.' } },
    },
    readOnly: true,
    isPure: ({ now }) => now !== undefined,
    build: () => tellTime,
  },
};
