import { describe, expect, test } from 'vitest';
import { closedUrl, httpServer, sendJson } from '../../../test/servers.ts';
import { builtinTool } from '../../index.ts';

const KEY = 'search-key-5521';

const REPLIES = {
  searxng: (hits) => ({
    results: hits.map(({ snippet, ...hit }) => ({ ...hit, content: snippet, engine: 'a' })),
  }),
  brave: (hits) => ({
    web: { results: hits.map(({ snippet, ...hit }) => ({ ...hit, description: snippet })) },
  }),
  tavily: (hits) => ({
    results: hits.map(({ snippet, ...hit }) => ({ ...hit, content: snippet, score: 1 })),
  }),
};

const HITS = [1, 2, 3, 4, 5, 6].map((n) => ({
  title: `Shop ${n}`,
  url: `https://${n}.example/`,
  snippet: `${n} €`,
}));

/** Each answer is `[body, status, headers]`. The last is given again and again. */
async function service(provider, ...answers) {
  const server = await httpServer(({ number }, response) =>
    sendJson(response, ...(answers[number] ?? answers.at(-1))),
  );
  const search = (query = 'kettle', settings = {}) =>
    builtinTool('web_search', { provider, url: server.url, apiKey: KEY, ...settings }).run(query);
  return { ...server, search };
}

const queryOf = ({ url }) => Object.fromEntries(new URLSearchParams(url.split('?')[1]));

describe.each(Object.keys(REPLIES))('%s', (provider) => {
  const found = [REPLIES[provider](HITS)];

  test('gives five results, or maxResults', async () => {
    const { search } = await service(provider, found);
    expect(await search()).toEqual(HITS.slice(0, 5));
    expect(await search('kettle', { maxResults: 2 })).toEqual(HITS.slice(0, 2));
  });

  test('a result may lack a snippet, but not an address', async () => {
    const { search } = await service(provider, [
      REPLIES[provider]([{ title: 'A' }, { url: 'https://b.example/' }]),
    ]);
    expect(await search()).toEqual([{ title: '', url: 'https://b.example/', snippet: '' }]);
  });

  test('a busy service is asked again, twice at most', async () => {
    const busy = [{}, 429, { 'retry-after': '0' }];
    expect(await (await service(provider, busy, busy, found)).search()).toHaveLength(5);
    await expect((await service(provider, busy, busy, busy, found)).search()).rejects.toThrow('HTTP 429');
  });

  test('a key that comes back is hidden', async () => {
    const { search } = await service(provider, [{ error: `Bad key ${KEY}` }, 401]);
    await expect(search()).rejects.toThrow(/"web_search" with HTTP 401.*Bad key \[secret\]/);
  });

  test('a redirect is not followed, so the key goes nowhere else', async () => {
    const other = await httpServer();
    const { search } = await service(provider, [{}, 307, { location: other.url }]);
    await expect(search()).rejects.toThrow('not followed');
    expect(other.requests).toEqual([]);
  });

  test('a reply of some other server names the settings', async () => {
    await expect((await service(provider, ['Welcome'])).search()).rejects.toThrow('"provider" and "url"');
  });
});

test.each(['/searx', '/searx/', '/searx/search'])('SearXNG at %s is asked for JSON', async (path) => {
  const { search, url, requests } = await service('searxng', [{ results: [] }]);
  expect(await search('té & format=csv', { url: `${url}${path}?language=es`, apiKey: undefined })).toEqual(
    [],
  );
  expect(requests[0].url).toMatch(/^\/searx\/search\?/);
  expect(queryOf(requests[0])).toEqual({ language: 'es', q: 'té & format=csv', format: 'json' });
  expect(requests[0].headers.authorization).toBeUndefined();
});

test('a 403 from SearXNG says to switch JSON on', async () => {
  await expect((await service('searxng', [{}, 403])).search()).rejects.toThrow(
    'Add "json" to search.formats',
  );
});

test('SearXNG with its engines down is not an empty result', async () => {
  const { search } = await service('searxng', [
    { results: [], unresponsive_engines: [['mojeek', 'timeout']] },
  ]);
  await expect(search()).rejects.toThrow('engines failed (mojeek: timeout)');
});

test('Brave gets its token, and at most 50 words and 400 characters', async () => {
  const { search, requests } = await service('brave', [{}]);
  await search('a\n'.repeat(60));
  await search('kettlekettle '.repeat(40));
  expect(requests[0]).toMatchObject({
    url: expect.stringMatching(/^\/res\/v1\/web\/search\?/),
    headers: { 'x-subscription-token': KEY },
  });
  expect(queryOf(requests[0])).toMatchObject({ q: 'a '.repeat(50).trim(), count: '5' });
  expect(queryOf(requests[1]).q).toHaveLength(400);
});

test('a reply from Brave with no "web" is an empty result', async () => {
  expect(await (await service('brave', [{ type: 'search' }])).search()).toEqual([]);
});

test("Brave's markup is removed", async () => {
  const hit = { title: 'Tea &amp; co', url: 'https://a.example/', snippet: 'It&#x27;s <strong>hot</strong>' };
  const { search } = await service('brave', [REPLIES.brave([hit])]);
  expect(await search()).toMatchObject([{ title: 'Tea & co', snippet: "It's hot" }]);
});

test('Brave refuses a key with 422', async () => {
  const { search } = await service('brave', [{ error: { code: 'SUBSCRIPTION_TOKEN_INVALID' } }, 422]);
  await expect(search()).rejects.toThrow('Check the setting "apiKey"');
});

test('Tavily gets a bearer key and a JSON body', async () => {
  const { search, requests } = await service('tavily', [{ results: [] }]);
  await search();
  expect(requests).toMatchObject([
    { method: 'POST', url: '/search', headers: { authorization: `Bearer ${KEY}` } },
  ]);
  expect(JSON.parse(requests[0].body)).toEqual({ query: 'kettle', max_results: 5 });
});

test.each([432, 433])("Tavily's %i is not tried again", async (status) => {
  const { search, requests } = await service('tavily', [{ detail: { error: 'Over the limit.' } }, status]);
  await expect(search()).rejects.toThrow(/limit.*is reached.*Over the limit/);
  expect(requests).toHaveLength(1);
});

test('what is missing is named before any request', async () => {
  const { search, requests } = await service('brave', [{}]);
  await expect(search(' ')).rejects.toThrow('some words');
  await expect(search('a', { apiKey: undefined })).rejects.toThrow('Set "apiKey"');
  await expect(search('a', { provider: 'searxng', url: undefined })).rejects.toThrow('Set "url"');
  expect(() => search('a', { url: 'searx.internal' })).toThrow('web_search.url: Give a whole address');
  expect(requests).toEqual([]);
});

test('a service that is down is named', async () => {
  const tool = builtinTool('web_search', { provider: 'searxng', url: await closedUrl() });
  await expect(tool.run('kettle')).rejects.toThrow(/"web_search" could not reach SearXNG.*ECONNREFUSED/);
});
