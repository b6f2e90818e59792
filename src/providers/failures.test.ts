import { describe, expect, test } from 'vitest';
import { collect } from '../../test/agents.ts';
import { answer, call, sendJson } from '../../test/servers.ts';
import { event } from '../../test/wire/events.ts';
import { KEY, modes, providerNamed, providers, refusal, setUp } from '../../test/wire/providers.ts';

const failure = (message) => ({ code: 'model_unreachable', message: expect.stringMatching(message) });
const errorEvent = (status, message) => (response, wire) => response.end(wire.errorEvent(status, message));

describe.each(providers)('$name', (provider) => {
  describe.each(modes)('$protocol, disableStreaming: $disableStreaming', (mode) => {
    const start = (script, settings) => setUp(provider, script, settings, mode);

    test('tries again after 408, 409, 429 and 5xx', async () => {
      const refusals = [408, 409, 429, 500, 503, 529].map((status) => refusal(status, 'Busy.'));
      const { agent } = await start([...refusals, answer('ok')], { maxRetries: 6 });
      expect((await agent.run('Go.')).output).toBe('ok');
    });

    test('gives up after maxRetries', async () => {
      const { agent, asked } = await start([refusal(500, 'Busy.')], { maxRetries: 2 });
      await expect(agent.run('Go.')).rejects.toMatchObject(failure('HTTP 500. It said: Busy.'));
      expect(asked).toHaveLength(3);
    });

    test.each([{ 'retry-after': '90' }, { 'retry-after-ms': '90000' }])(
      'reads the wait in %j',
      async (headers) => {
        const { agent } = await start([refusal(429, 'Slow down.', headers)]);
        await expect(agent.run('Go.')).rejects.toThrow('a wait of 90 s');
      },
    );

    test.each([
      [401, `Wrong key: ${KEY}`, /Check "apiKey".*Wrong key: \[secret\]$/],
      [404, 'No such model.', /Check "model" and "baseUrl"/],
      [429, 'insufficient_quota', /"apiKey" has no quota/],
      [400, 'Unsupported value.', /Unsupported value/],
    ])('fails at once on HTTP %i, naming the setting and hiding the key', async (status, said, message) => {
      const { agent, asked } = await start([refusal(status, said)]);
      await expect(agent.run('Go.')).rejects.toMatchObject(failure(message));
      expect(asked).toHaveLength(1);
    });

    test('a server that is down, or that sends a web page, points at baseUrl', async () => {
      const page = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Hi');
      const { agent, close } = await start([page], { maxRetries: 0 });
      await expect(agent.run('Go.')).rejects.toMatchObject(failure(/format. Check "baseUrl"/));
      close();
      await expect(agent.run('Go.')).rejects.toMatchObject(failure(/could not be reached.*"baseUrl"/));
    });

    test('a server that says nothing points at timeoutMs', async () => {
      const { agent } = await start([() => {}], { maxRetries: 0, timeoutMs: 30 });
      await expect(agent.run('Go.')).rejects.toMatchObject(failure(/nothing came for 30 ms.*"timeoutMs"/));
    });
  });

  describe.each(['xml', 'native'])('%s', (protocol) => {
    test.each(
      [
        ['just ends', (response) => response.end(), /broke off/],
        [
          'is dropped',
          (response) => response.write('', () => response.destroy()),
          /broke off|not be reached/,
        ],
        ['holds an error', errorEvent(500, `Overloaded for ${KEY}.`), /Overloaded for \[secret\]/],
        ['holds what is not JSON', (response, _wire, end) => response.end(`data: {"a\n\n${end}`), /not JSON/],
        ['falls silent', () => {}, /nothing came/, 150],
      ].map(([how, instead, message, timeoutMs]) => ({ how, instead, message, timeoutMs })),
    )(
      'a stream that $how is a failed request, not a short reply',
      async ({ instead, message, timeoutMs }) => {
        const script = [{ ...call('order', { id: 'A-1' }), instead }];
        const { agent, order } = await setUp(provider, script, { maxRetries: 0, timeoutMs }, { protocol });
        await expect(agent.run('Go.')).rejects.toMatchObject(failure(message));
        expect(order.received).toEqual([]);
      },
    );

    test('after an error in a stream, its text is taken back and the request is made again', async () => {
      const script = [{ answer: 'Hello there.', instead: errorEvent(529, 'Overloaded.') }, answer('Bye.')];
      const { events } = await collect((await setUp(provider, script, {}, { protocol })).agent.stream('Go.'));
      const after = events.slice(events.findIndex(({ type }) => type === 'retract'));
      expect(after.map(({ text = '' }) => text).join('')).toBe('Bye.');
      expect(after[0].type).toBe('retract');
    });
  });

  // Ollama's errors in a stream do not say of what kind they are.
  if (provider.name !== 'ollama')
    test.each(['first', 'later'])(
      'a bad request that is reported %s in a stream is not made again',
      async (when) => {
        const instead = errorEvent(400, 'Not allowed.');
        const first = (response, wire) =>
          instead(response.writeHead(200, { 'content-type': wire.streamType }), wire);
        const { agent, asked } = await setUp(provider, [when === 'first' ? first : { text: 'Hm', instead }]);
        await expect(agent.run('Go.')).rejects.toMatchObject(failure('Not allowed'));
        expect(asked).toHaveLength(1);
      },
    );

  test('an error in a whole reply with the status 200 is a failed request', async () => {
    const script = [(response, wire) => sendJson(response, wire.error(500, 'Overloaded.'))];
    const { agent } = await setUp(provider, script, { maxRetries: 0 }, { disableStreaming: true });
    await expect(agent.run('Go.')).rejects.toMatchObject(failure('It said: Overloaded.'));
  });

  test('a whole reply that is cut short is asked for again', async () => {
    const half = (response) =>
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .write('{"id":', () => response.destroy());
    const { agent } = await setUp(provider, [half, answer('ok')], {}, { disableStreaming: true });
    expect((await agent.run('Go.')).output).toBe('ok');
  });

  test('a request that is too long for contextTokens is not sent', async () => {
    const { agent, asked } = await setUp(provider, [answer('ok')], { contextTokens: 200 });
    await expect(agent.run('word '.repeat(1000))).rejects.toThrow('"contextTokens" is 200');
    expect(asked).toEqual([]);
  });
});

test.each(providers.filter(({ wire }) => wire.filterReason))(
  'a reply of $name that a filter left empty is an error, and is not asked for again',
  async (provider) => {
    const instead = (response, wire, closing) => response.end(closing.replace(...wire.filterReason));
    const { agent, asked } = await setUp(provider, [{ cutOff: true, instead }]);
    await expect(agent.run('Go.')).rejects.toMatchObject(failure('content filter'));
    expect(asked).toHaveLength(1);
  },
);

test('a response that OpenAI marks as failed is asked for again', async () => {
  const response = { error: { code: 'server_error', message: 'It broke.' }, incomplete_details: null };
  const instead = (stream) => stream.end(event('response.failed', { sequence_number: 9, response }));
  const { agent } = await setUp(providerNamed('openai'), [{ answer: 'Half', instead }, answer('ok')]);
  expect((await agent.run('Go.')).output).toBe('ok');
});

const retryInfo = [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '90s' }];

test.each([
  ['google', 429, 'Slow down.', retryInfo, /a wait of 90 s/],
  ['google', 400, 'API key not valid.', [{ reason: 'API_KEY_INVALID' }], /Check "apiKey", or GEMINI_API_KEY/],
  ['anthropic', 400, 'Your credit balance is too low.', undefined, /"apiKey" has no quota/],
  ['ollama', 500, 'the input length exceeds the context length', undefined, /Raise "contextTokens"/],
  ['ollama', 404, "model 'test' not found", undefined, /ollama pull/],
  ['ollama', 400, 'test does not support tools', undefined, /protocol: xml/],
])('%s fails at once on its own HTTP %i, %j', async (name, status, said, details, message) => {
  const script = [(response, wire) => sendJson(response, wire.error(status, said, details), status)];
  const { agent, asked } = await setUp(providerNamed(name), script);
  await expect(agent.run('Go.')).rejects.toMatchObject(failure(message));
  expect(asked).toHaveLength(1);
});
