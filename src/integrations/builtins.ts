import type { Vault } from '../agent/secrets.ts';
import type { Tool } from '../agent/tool.ts';
import type { BuiltinDefinitions, BuiltinName } from '../definitions/builtins.ts';
import { failure } from '../definitions/failures.ts';
import { isObject, type Json } from '../definitions/json.ts';
import { quote } from '../definitions/text.ts';
import type { JsonSchema } from '../definitions/values.ts';
import { calculate } from './calculator.ts';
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

const MINUTE_MS = 60_000;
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

/** The scenario's moment or else the clock's, in ISO 8601. With a time zone, it is as the clocks there show it. */
function tellTime(input: Json, { scope }: Parameters<Tool['execute']>[1]): string {
  const now = scope.now ?? `${new Date().toISOString().slice(0, 19)}Z`;
  const timeZone = isObject(input) && typeof input.timeZone === 'string' ? input.timeZone : undefined;
  if (!timeZone) return now;
  const moment = new Date(now);
  const offset = offsetAt(moment, timeZone);
  const [hours = 0, minutes = 0] = offset.slice(1).split(':').map(Number);
  const shiftMs = (offset.startsWith('-') ? -1 : 1) * (hours * 60 + minutes) * MINUTE_MS;
  return new Date(moment.getTime() + shiftMs).toISOString().slice(0, 19) + offset;
}

function offsetAt(moment: Date, timeZone: string): string {
  try {
    const written = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(moment);
    return /GMT([+-]\d\d:\d\d)/.exec(written)?.[1] ?? '+00:00';
  } catch {
    throw failure('builtins.notATimeZone', { name: quote(timeZone, 80) });
  }
}
