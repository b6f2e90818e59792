/** What differs between the search services: the request, the reply and the meaning of a refusal. */

import type { BuiltinDefinitions } from '../../definitions/builtins.ts';
import { failure, theirWords } from '../../definitions/failures.ts';
import { isObject, type Json, type JsonObject } from '../../definitions/json.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import { head } from '../../definitions/text.ts';

interface Search {
  query: string;
  maxResults: number;
  apiKey: string;
}

export interface SearchService {
  name: string;
  /** Undefined for a service that people host themselves, and which needs no key. */
  origin?: string;
  path: string;
  request(search: Search): { headers: Record<string, string>; query?: JsonObject; body?: JsonObject };
  /** The list of results, if `reply` is one of this service's. */
  results(reply: JsonObject): Json | undefined;
  snippetKey: string;
  /** Its titles and snippets are HTML. */
  writesHtml?: boolean;
  /** What to do about a refusal, where the status alone does not say. */
  advice(status: number, body: string): Reason | undefined;
}

const CHECK_KEY = reason('builtins.checkApiKey');
const BRAVE_WORDS = 50;
const BRAVE_CHARS = 400;

const searxng: SearchService = {
  name: 'SearXNG',
  path: '/search',
  request: ({ query, apiKey }) => ({
    headers: { ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
    query: { q: query, format: 'json' },
  }),
  results({ results, unresponsive_engines: failures }) {
    // When its engines fail it still answers 200, which must not pass for "nothing was found".
    if (Array.isArray(results) && results.length === 0 && Array.isArray(failures) && failures.length > 0) {
      const reasons = failures.map((engine) => [engine].flat().join(': ')).join('; ');
      throw failure('builtins.enginesFailed', { failures: theirWords(reasons) });
    }
    return results;
  },
  snippetKey: 'content',
  advice: (status) => (status === 403 ? reason('builtins.enableJson') : undefined),
};

const brave: SearchService = {
  name: 'Brave',
  origin: 'https://api.search.brave.com',
  path: '/res/v1/web/search',
  request: ({ query, maxResults, apiKey }) => ({
    headers: { 'x-subscription-token': apiKey },
    query: {
      q: head(query.split(/\s+/, BRAVE_WORDS).join(' '), BRAVE_CHARS).trim(),
      count: maxResults,
      text_decorations: false,
    },
  }),
  results: ({ web }) => (isObject(web) ? web.results : undefined) ?? [],
  snippetKey: 'description',
  writesHtml: true,
  advice: (status, body) =>
    status === 401 || status === 403 || body.includes('SUBSCRIPTION_TOKEN_INVALID') ? CHECK_KEY : undefined,
};

const TAVILY_ADVICE: Record<number, Reason> = {
  401: CHECK_KEY,
  432: reason('builtins.tavilyPlanLimit'),
  433: reason('builtins.tavilyPaidLimit'),
};

const tavily: SearchService = {
  name: 'Tavily',
  origin: 'https://api.tavily.com',
  path: '/search',
  request: ({ query, maxResults, apiKey }) => ({
    headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
    body: { query, max_results: maxResults },
  }),
  results: ({ results }) => results,
  snippetKey: 'content',
  advice: (status) => TAVILY_ADVICE[status],
};

type Provider = NonNullable<BuiltinDefinitions['web_search']['provider']>;

export const searchServices: Record<Provider, SearchService> = { searxng, brave, tavily };
