import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { rehearse, spyTool } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { answer, call } from '../../test/servers.ts';
import { SIGNATURE } from '../../test/wire/events.ts';
import { named, providerNamed, providers, refusal, setUp, wireServer } from '../../test/wire/providers.ts';

describe.each(named)('$name', (provider) => {
  const { name, wire } = provider;

  test.each(
    ['', '/', wire.version, `${wire.version}/`, '/v1'].filter((end) => end !== '/v1' || name !== 'google'),
  )('takes a baseUrl that ends in %j', async (end) => {
    const { newAgent, url } = await setUp(provider, [answer('ok')]);
    expect((await newAgent({ baseUrl: url + end }).run('Go.')).output).toBe('ok');
  });

  test("keeps a baseUrl's query and login, and adds extraBody", async () => {
    const { newAgent, baseUrl, requests, asked } = await setUp(provider, [answer('ok')]);
    const address = `${baseUrl.replace('//', '//ana:open-sesame@')}?team=shop`;
    await newAgent({ baseUrl: address, apiKey: '', extraBody: { seed: 1 } }).run('Go.');
    expect(requests[0].url).toContain('team=shop');
    expect(requests[0].headers.authorization).toBe(`Basic ${btoa('ana:open-sesame')}`);
    expect(asked[0].settings.seed).toBe(1);
  });

  test('sends no key when it has none', async () => {
    const { agent, requests } = await setUp(provider, [answer('ok')], { apiKey: undefined });
    await agent.run('Go.');
    expect(wire.keyOf(requests[0].headers)).toBeUndefined();
  });
});

describe.each(named.filter(({ variable }) => variable))('$name', (provider) => {
  const { name, wire, variable } = provider;

  test('with no apiKey, its usual variable is the key, and a secret', async () => {
    const key = `usual-key-of-${name}`;
    vi.stubEnv(variable, key);
    const tools = [spyTool('echo', { run: () => key })];
    const script = [call('echo', 'x'), refusal(401, `Wrong key: ${key}`)];
    const { agent, requests, asked } = await setUp(provider, script, { apiKey: undefined }, { tools });
    await expect(agent.run('Go.')).rejects.toThrow(`${variable}. It said: Wrong key: [secret]`);
    expect(wire.keyOf(requests[0].headers)).toBe(key);
    expect(asked[1].text).not.toContain(key);
  });

  test('in a project, the key comes from .env, and the answer is all that is printed', async () => {
    const { url, requests } = await wireServer(wire, [call('calculator', '1 + 1'), answer('Two.')]);
    // The SDKs have warnings for a model that they do not know, and for such a temperature.
    const main = { provider: name, baseUrl: url, model: 'test', temperature: 1.5 };
    const agents = { sums: { model: 'main', tools: ['calculator'], protocol: 'native' } };
    const { ensayo } = folderWith({
      'ensayo.yaml': { models: { main }, agents },
      '.env': `${variable}=saved-key`,
    });
    expect(await ensayo(['ask', 'sums', 'Go.'])).toMatchObject({ code: 0, stdout: 'Two.\n', stderr: '' });
    expect(wire.keyOf(requests[0].headers)).toBe('saved-key');
  });

  test('init writes a project for PROVIDER:MODEL, and says what it needs', async () => {
    const { ensayo, folder } = folderWith();
    const { stdout } = await ensayo(['init'], { env: { ENSAYO_MODEL: `${name}:qwen3:4b` } });
    expect(stdout).toContain(name === 'ollama' ? 'ollama pull qwen3:4b' : variable);
    expect(parse(readFileSync(join(folder, 'ensayo.yaml'), 'utf8')).models.main).toEqual({
      provider: name,
      model: 'qwen3:4b',
    });
  });
});

test.each(providers)("in a rehearsal, $name's requests say so", async (provider) => {
  const { agent, requests } = await setUp(provider, [answer('ok')]);
  await rehearse(agent);
  expect(requests[0].headers['ensayo-rehearsal']).toBe('1');
});

// `prepare` reads a model's settings, and makes no request.
test.each([
  ['ollama:qwen3:4b', { OLLAMA_HOST: '127.0.0.1:1' }, 0, 'Model: qwen3:4b'],
  ['google:gemini', { GOOGLE_GEMINI_BASE_URL: '' }, 2, 'Set GEMINI_API_KEY'],
  ['openai:gpt', { OPENAI_BASE_URL: 'ftp://127.0.0.1/v1' }, 2, 'OPENAI_BASE_URL'],
  ['anthropic:', {}, 2, 'anthropic:MODEL'],
])('preparing %s with %j', async (choice, env, code, message) => {
  const result = await folderWith({ 'ensayo.yaml': { format: 1 } }).ensayo(['prepare', choice], { env });
  expect([result.code, result.stdout + result.stderr]).toEqual([code, expect.stringContaining(message)]);
});

test('openai-compatible remembers that its server wants /v1', async () => {
  const { newAgent, url, requests } = await setUp(providerNamed('openai-compatible'), [answer('ok')]);
  const agent = newAgent({ baseUrl: url });
  await agent.run('One.');
  await agent.run('Two.');
  expect(requests.map(({ url }) => url.startsWith('/v1'))).toEqual([false, true, true]);
});

test('ollama is told the size of its context, and never to cut or shift it', async () => {
  const extraBody = { truncate: true, think: false, options: { seed: 1 } };
  const { agent, asked } = await setUp(providerNamed('ollama'), [answer('ok')], {
    contextTokens: 32768,
    extraBody,
  });
  await agent.run('Go.');
  expect(asked[0].body).toMatchObject({
    truncate: false,
    shift: false,
    think: false,
    options: { num_ctx: 32768, seed: 1 },
  });
});

test('ollama reads lines however they are split, and a last one with no newline', async () => {
  const bytewise = async (response, wire) => {
    const reply = { text: 'ñ🍅', calls: [] };
    response.writeHead(200, { 'content-type': wire.streamType });
    for (const byte of Buffer.from([...wire.opening(reply), ...wire.closing(reply)].join('').trim()))
      await new Promise((done) => response.write(Buffer.of(byte), done));
    response.end();
  };
  expect((await (await setUp(providerNamed('ollama'), [bytewise])).agent.run('Go.')).output).toBe('ñ🍅');
});

test("google adds extraBody's generationConfig to its own", async () => {
  const extraBody = { generationConfig: { thinkingConfig: { thinkingBudget: 0 } } };
  const { agent, asked } = await setUp(providerNamed('google'), [answer('ok')], { maxTokens: 50, extraBody });
  await agent.run('Go.');
  expect(asked[0].body.generationConfig).toEqual({
    maxOutputTokens: 50,
    thinkingConfig: { thinkingBudget: 0 },
  });
});

test.each([false, true])(
  'anthropic gets its blocks back whole and in order (disableStreaming: %s)',
  async (disableStreaming) => {
    const script = [
      { ...call('order', { id: 'A-1' }), thinking: 'Look it up.', text: 'One moment.' },
      answer('ok'),
    ];
    const { agent, asked } = await setUp(
      providerNamed('anthropic'),
      script,
      {},
      { protocol: 'native', disableStreaming },
    );
    await agent.run('Go.');
    expect(Object.keys(asked[0].body.tools[0])).toEqual([
      'name',
      'description',
      'input_schema',
      'cache_control',
    ]);
    expect(asked[1].body.messages[1].content).toEqual([
      { type: 'thinking', thinking: 'Look it up.', signature: SIGNATURE },
      { type: 'redacted_thinking', data: 'aGlkZGVu' },
      { type: 'text', text: 'One moment.' },
      { type: 'tool_use', id: 'id_1_0', name: 'order', input: { id: 'A-1' } },
    ]);
  },
);

test("google signs a worked example's call, which no model wrote, as Gemini 3 asks", async () => {
  const examples = [
    {
      say: 'Where is B-2?',
      calls: [{ tool: 'order', input: { id: 'B-2' }, output: 'Sent.' }],
      answer: 'Sent.',
    },
  ];
  const { agent, asked } = await setUp(
    providerNamed('google'),
    [answer('ok')],
    { model: 'gemini-3-pro' },
    { protocol: 'native', examples },
  );
  await agent.run('Go.');
  expect(asked[0].body.contents[1].parts[0].thoughtSignature).toBe('skip_thought_signature_validator');
});

test.each(['/v1/responses', '/v1/chat/completions'])(
  'openai takes a baseUrl that ends in %s',
  async (end) => {
    const { newAgent, url } = await setUp(providerNamed('openai'), [answer('ok')]);
    expect((await newAgent({ baseUrl: url + end }).run('Go.')).output).toBe('ok');
  },
);

test('openai leaves optional arguments optional', async () => {
  const { agent, asked } = await setUp(providerNamed('openai'), [answer('ok')], {}, { protocol: 'native' });
  await agent.run('Go.');
  expect(asked[0].body.tools).toMatchObject([{ name: 'order', strict: false }]);
});

test('openai names the provider for a server that has only chat completions', async () => {
  const { baseUrl } = await wireServer(providerNamed('openai-compatible').wire, [answer('ok')]);
  const { agent } = await setUp(providerNamed('openai'), [], { baseUrl });
  await expect(agent.run('Go.')).rejects.toThrow('use the provider "openai-compatible"');
});

test('openai says how the Responses API spells a field of chat completions', async () => {
  const { newAgent } = await setUp(providerNamed('openai'), [answer('ok')]);
  const withField = (extraBody) => newAgent({ extraBody }).run('Go.');
  await expect(withField({ reasoning_effort: 'low' })).rejects.toThrow('reasoning: { effort: low }');
  expect((await withField({ reasoning: { effort: 'low' } })).output).toBe('ok');
});
