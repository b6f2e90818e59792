import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { collect, oneStep, xmlCall } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { answer, call } from '../../test/servers.ts';
import { data } from '../../test/wire/events.ts';
import { modes, providerNamed, providers, setUp } from '../../test/wire/providers.ts';
import { evaluate } from '../index.ts';

const PRICE = { input: 10, output: 50, cachedInput: 1, cacheWrite: 12.5 };
const costOf = (millionths) => expect.closeTo(millionths / 1e6, 10);
const ORDER = call('order', { id: 'A-1' });

const CLAUDE = { input_tokens: 100, cache_read_input_tokens: 700, cache_creation_input_tokens: 200 };
const RESPONSES = {
  input_tokens: 1000,
  input_tokens_details: { cached_tokens: 700, cache_write_tokens: 200 },
};

describe.each([false, true])('disableStreaming: %s', (disableStreaming) => {
  const start = (name, counts, settings) =>
    setUp(providerNamed(name), [{ answer: 'ok', counts }], settings, { disableStreaming });

  test.each([
    ['anthropic', CLAUDE, 200],
    ['AI SDK, Anthropic', CLAUDE, 200],
    ['openai', RESPONSES, 200],
    ['AI SDK, OpenAI', RESPONSES, 200],
    ['google', { promptTokenCount: 1000, cachedContentTokenCount: 700 }, 0],
    ['ollama', { prompt_eval_count: 1000, prompt_eval_cached_count: 700 }, 0],
    ['openai-compatible', { prompt_tokens: 1000, prompt_cache_hit_tokens: 700 }, 0],
    [
      'openai-compatible',
      { prompt_tokens: 1000, prompt_tokens_details: { cached_tokens: 700, cache_write_tokens: 200 } },
      200,
    ],
  ])('%s counts and prices the cached input in %j apart', async (name, counts, written) => {
    const { agent } = await start(name, counts, { price: PRICE });
    expect((await agent.run('Go.')).usage).toEqual({
      inputTokens: 1000,
      outputTokens: 5,
      cachedInputTokens: 700,
      cacheWriteTokens: written || undefined,
      cost: costOf((300 - written) * 10 + 700 + written * 12.5 + 5 * 50),
    });
  });

  test('cached input with no price of its own costs what other input does', async () => {
    const { agent } = await start('anthropic', CLAUDE, { price: { input: 10, output: 50 } });
    expect((await agent.run('Go.')).usage.cost).toEqual(costOf(1000 * 10 + 5 * 50));
  });

  test.each([
    ['openai-compatible', { total_tokens: 3015 }],
    [
      'openai-compatible',
      { completion_tokens: 3005, completion_tokens_details: { reasoning_tokens: 3000 }, total_tokens: 3015 },
    ],
    ['openai', { total_tokens: 3015 }],
    ['google', { thoughtsTokenCount: 3000, totalTokenCount: 3015 }],
  ])('%s counts the reasoning in %j as output, once', async (name, counts) => {
    const { agent } = await start(name, counts);
    expect((await agent.run('Go.')).usage).toEqual({ inputTokens: 10, outputTokens: 3005 });
  });

  test('reasoning that is counted in the total alone does not make a reply look cut off', async () => {
    const script = [{ ...ORDER, counts: { total_tokens: 3015 } }, answer('ok')];
    const mode = { protocol: 'native', disableStreaming };
    const { agent, order } = await setUp(
      providerNamed('openai-compatible'),
      script,
      { maxTokens: 100 },
      mode,
    );
    await agent.run('Go.');
    expect(order.received).toEqual([{ id: 'A-1' }]);
  });
});

test('a run adds up its cached input, and its replay does too', async () => {
  const script = [
    { ...ORDER, counts: CLAUDE },
    { answer: 'ok', counts: CLAUDE },
  ];
  const { agent, close } = await setUp(providerNamed('anthropic'), script, { price: PRICE });
  const file = join(folderWith().folder, 'replies.jsonl');
  const recorded = await evaluate({ agent, scenarios: [oneStep({ called: 'order' })], record: file });
  close();
  const replayed = await evaluate({ agent, scenarios: [oneStep({ called: 'order' })], replay: file });
  for (const { attempts } of [recorded, replayed])
    expect(attempts[0].usage).toMatchObject({ cachedInputTokens: 1400, cacheWriteTokens: 400 });
});

describe('a reply that invents an observation', () => {
  const text = `${xmlCall('order', { id: 'A-1' })}<observation>Made up</observation>${xmlCall('order', { id: 'B-2' })}`;
  const once = { maxIterations: 1 };
  const HIDDEN = {
    completion_tokens: 3000,
    output_tokens: 3000,
    candidatesTokenCount: 3000,
    eval_count: 3000,
  };

  test.each(providers)(
    'is read on, unseen, for the counts of $name when it has a price',
    async (provider) => {
      const script = [{ text, counts: HIDDEN }, answer('ok')];
      const { agent, order, asked } = await setUp(provider, script, { price: PRICE });
      const { events, result } = await collect(agent.stream('Go.'));
      expect(result.usage).toEqual({ inputTokens: 20, outputTokens: 3005, cost: costOf(200 + 3005 * 50) });
      expect(order.received).toEqual([{ id: 'A-1' }]);
      expect(asked[1].text + JSON.stringify(events)).not.toContain('Made up');
    },
  );

  test.each([
    ['goes on and on', ' and more'.repeat(1000), () => {}],
    ['falls silent', '', () => {}],
    ['breaks off', '', (response) => response.end()],
  ])('is estimated, and not asked for again, if it then %s', async (_how, more, then) => {
    let closed;
    const instead = (response) => {
      closed = new Promise((done) => response.on('close', done));
      then(response);
    };
    const script = [{ text: text + more, instead, counts: CLAUDE }];
    const { agent, order, asked } = await setUp(providerNamed('anthropic'), script, { price: PRICE }, once);
    const { usage } = await agent.run('Go.');
    await closed;
    expect(usage).toMatchObject({ inputTokens: 1000, cachedInputTokens: 700, estimated: true });
    expect([order.received, asked.length]).toEqual([[{ id: 'A-1' }], 1]);
  });

  test('keeps the reasoning that Gemini had counted before the stream was closed', async () => {
    const usageMetadata = { promptTokenCount: 900, candidatesTokenCount: 20, thoughtsTokenCount: 3000 };
    const chunk = data({ candidates: [{ content: { role: 'model', parts: [{ text }] } }], usageMetadata });
    const script = [
      (response, wire) => response.writeHead(200, { 'content-type': wire.streamType }).write(chunk),
    ];
    const { agent } = await setUp(providerNamed('google'), script, {}, once);
    expect((await agent.run('Go.')).usage).toEqual({ inputTokens: 900, outputTokens: 3020, estimated: true });
  });

  test('is taken to hide as much reasoning as the last reply that was counted', async () => {
    const script = [
      { answer: 'ok', counts: HIDDEN },
      { text, instead: () => {} },
    ];
    const { agent } = await setUp(providerNamed('openai'), script, {}, once);
    await agent.run('One.');
    const { usage } = await agent.run('Two.');
    expect(usage.estimated).toBe(true);
    expect(usage.outputTokens).toBeGreaterThan(3000);
  });
});

describe("Claude's cache", () => {
  const marked = ({ body: { tools = [], system = [], messages } }) =>
    [...tools, ...system, ...messages.flatMap(({ content }) => content)].filter((part) => part.cache_control);
  const start = (modelSettings, agentSettings) =>
    setUp(providerNamed('anthropic'), [ORDER, answer('ok')], modelSettings, agentSettings);

  test.each(modes)('is asked to keep the shared start and the whole request ($protocol)', async (mode) => {
    const { agent, asked } = await start({}, mode);
    await agent.run('Go.');
    for (const request of asked) {
      const { system, tools, messages } = request.body;
      expect(marked(request)).toEqual([(system ?? tools).at(-1), messages.at(-1).content.at(-1)]);
    }
  });

  test('is not written for a template that is filled anew for each request', async () => {
    const { agent, asked } = await start({}, { prompt: '{tools}\n{input}\n{agent_scratchpad}' });
    await agent.run('Go.');
    expect(marked(asked[1])).toEqual([]);
  });

  test.each([null, { type: 'ephemeral', ttl: '1h' }])(
    'is left to a cache_control of %j',
    async (cache_control) => {
      const { agent, asked } = await start({ extraBody: { cache_control } });
      await agent.run('Go.');
      expect([asked[1].body.cache_control, marked(asked[1])]).toEqual([cache_control, []]);
    },
  );
});
