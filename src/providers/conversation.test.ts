import { describe, expect, test } from 'vitest';
import { collect, ID_INPUT, spyTool, xmlCall } from '../../test/agents.ts';
import { answer, call, calls } from '../../test/servers.ts';
import { SIGNATURE } from '../../test/wire/events.ts';
import { KEY, modes, providerNamed, providers, setUp } from '../../test/wire/providers.ts';

const ORDER = call('order', { id: 'A-1' });
const DRAFT = xmlCall('order', { id: 'draft' });
const throughJson = (value) => JSON.parse(JSON.stringify(value));

describe.each(providers)('$name', (provider) => {
  describe.each(modes)('$protocol, disableStreaming: $disableStreaming', (mode) => {
    const start = (script, modelSettings, agentSettings) =>
      setUp(provider, script, modelSettings, { ...mode, ...agentSettings });

    test('makes calls, sends their results back, and gives the answer with its usage', async () => {
      const both = calls(['order', { id: 'A-1' }], ['order', { id: 'ñ🍅' }]);
      const { agent, order, asked } = await start([both, answer('Both are sent.')], {
        price: { input: 1, output: 2 },
      });
      const { text, result } = await collect(agent.stream('Go.'));
      expect([text, result.output]).toEqual(['Both are sent.', 'Both are sent.']);
      expect(result.usage).toEqual({ inputTokens: 20, outputTokens: 10, cost: 40 / 1e6 });
      expect(order.received).toEqual([{ id: 'A-1' }, { id: 'ñ🍅' }]);
      expect(asked[1].text.match(/real order/g)).toHaveLength(2);
      expect(asked[0]).toMatchObject({
        stream: !mode.disableStreaming,
        tools: mode.protocol === 'xml' ? [] : ['order'],
      });
    });

    test('calls a tool that takes text, and one that takes nothing', async () => {
      const tools = [spyTool('note'), spyTool('ping', { input: { type: 'object' } })];
      const { agent } = await start([calls(['note', 'Hello.'], ['ping', {}]), answer('ok')], {}, { tools });
      await agent.run('Go.');
      expect(tools.map(({ received }) => received)).toEqual([['Hello.'], [{}]]);
    });

    test('sends no stop sequence, and no setting that was not given', async () => {
      const { agent, asked } = await start([answer('ok')]);
      await agent.run('Go.');
      expect(Object.keys(asked[0].settings)).toEqual(provider.always ?? []);
    });

    test('sends the settings that were given', async () => {
      const settings = { temperature: 0, maxTokens: 50, headers: { 'X-Team': 'shop' } };
      const { agent, asked, requests } = await start([answer('ok')], settings);
      await agent.run('Go.');
      expect(asked[0].settings).toMatchObject({ temperature: 0, [provider.limit]: 50 });
      expect([provider.wire.keyOf(requests[0].headers), requests[0].headers['x-team']]).toEqual([
        KEY,
        'shop',
      ]);
    });

    test.each([undefined, '{tools}\n{input}\n{agent_scratchpad}', '{tools}'])(
      'with the prompt %j, no request ends with an assistant message',
      async (prompt) => {
        const script = [ORDER, '', call('nothing', {}), answer('ok')];
        const { agent, asked } = await start(script, {}, { prompt });
        expect((await agent.run('Go.')).output).toBe('ok');
        expect(asked.map(({ lastRole }) => lastRole === 'assistant')).toEqual([false, false, false, false]);
      },
    );

    test.each([
      ['apart', { thinking: DRAFT, answer: 'Hi.' }, false],
      ['apart, though the template opens the tag', { thinking: DRAFT, answer: 'Hi.' }, true],
      ['in tags', { text: `<think>${DRAFT}</think>`, answer: 'Hi.' }, false],
      ['in a tag that the template opened', { text: `${DRAFT}</think>`, answer: 'Hi.' }, true],
    ])('reasoning that comes %s is a thought, and never a call', async (_form, reply, startsInReasoning) => {
      const { events, text, result } = await collect(
        (await start([reply], { startsInReasoning })).agent.stream('Go.'),
      );
      expect([text, result.toolsUsed]).toEqual(['Hi.', []]);
      expect(events).toContainEqual({ type: 'thought', text: DRAFT });
    });

    if (!provider.wire.alwaysCounts)
      test('usage that is missing is estimated, and says so', async () => {
        const { agent } = await start([{ answer: 'ok', usage: undefined }]);
        expect((await agent.run('Go.')).usage).toMatchObject({ estimated: true });
      });

    test.each([
      ['says that it was cut', true, {}],
      ['used every token, whatever it says,', false, { maxTokens: 5 }],
    ])('a reply that %s runs nothing', async (_how, cutOff, settings) => {
      const written =
        mode.protocol === 'xml' ? { text: '<tool>order</tool><tool_input>{"id": "A-1"}' } : ORDER;
      const { agent, order } = await start([{ ...written, cutOff }], settings, { handleParseErrors: false });
      expect((await agent.run('Go.')).error).toContain('cut off');
      expect(order.received).toEqual([]);
    });

    test('an abort closes the request', async () => {
      const controller = new AbortController();
      let closed;
      const hang = (response) => {
        closed = new Promise((done) => response.on('close', done));
        controller.abort();
      };
      const { agent, asked } = await start([hang]);
      expect((await agent.run('Go.', { signal: controller.signal })).status).toBe('aborted');
      await closed;
      expect(asked).toHaveLength(1);
    });

    test.each(['xml', 'native'])(
      'goes on with a conversation that another provider began in %s',
      async (protocol) => {
        const other = providerNamed(provider.name === 'google' ? 'anthropic' : 'google');
        const first = await setUp(
          other,
          [{ ...ORDER, thinking: 'Private.' }, answer('One.')],
          {},
          { protocol },
        );
        const history = [...(await first.agent.run('Go.')).history, { role: 'system', content: 'Be brief.' }];
        const { agent, asked } = await start([answer('Two.')]);
        expect((await agent.run('More.', { history })).output).toBe('Two.');
        expect(asked[0].text).toContain('real order');
        expect(asked[0].text).not.toMatch(new RegExp(`${SIGNATURE}|Private`));
      },
    );
  });

  test.each([false, true])(
    'opaque data comes back, also through JSON and a resumed approval (disableStreaming: %s)',
    async (disableStreaming) => {
      const tools = [spyTool('order', { input: ID_INPUT, approval: true })];
      const script = [{ ...ORDER, thinking: 'Look it up.', text: 'One moment.' }, answer('ok')];
      const { agent, newAgent, asked } = await setUp(
        provider,
        script,
        {},
        { protocol: 'native', disableStreaming, tools },
      );
      const { pending } = await agent.run('Go.');
      const { history } = await newAgent().resume(throughJson(pending), { approved: true });
      await newAgent().run('More.', { history: throughJson(history) });
      const opaque = provider.name === 'ollama' ? '"thinking":"Look it up."' : SIGNATURE;
      expect(asked.map(({ text }) => text.includes(opaque))).toEqual([false, true, true]);
    },
  );

  test('the stream is closed at an invented observation, which the model never sees again', async () => {
    let closed;
    const instead = (response) => {
      closed = new Promise((done) => response.on('close', done));
    };
    const inventing = {
      thinking: 'Hm.',
      text: `${xmlCall('order', { id: 'A-1' })}<observation>Made up`,
      instead,
    };
    const { agent, order, asked } = await setUp(provider, [inventing, answer('ok')]);
    expect(await agent.run('Go.')).toMatchObject({ output: 'ok', usage: { estimated: true } });
    await closed;
    expect(order.received).toEqual([{ id: 'A-1' }]);
    expect(asked[1].text).toContain('A-1');
    expect(asked[1].text).not.toContain('Made up');
  });

  test.each(['xml', 'native'])('with %s, the answer arrives before its stream ends', async (protocol) => {
    let finish;
    const instead = (response, _wire, closing) => {
      finish = () => response.end(closing);
    };
    const { agent } = await setUp(provider, [{ answer: 'It is on its way.', instead }], {}, { protocol });
    const stream = agent.stream('Go.');
    expect((await stream.next()).value.type).toBe('text');
    finish();
    expect((await collect(stream)).result.output).toBe('It is on its way.');
  });
});
