import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { collect, oneStep } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { answer, call, sendJson } from '../../test/servers.ts';
import { data } from '../../test/wire/events.ts';
import { KEY, providerNamed, setUp } from '../../test/wire/providers.ts';
import { evaluate } from '../index.ts';

const whole = (body, status) => (response) => sendJson(response, body, status);
const streamed = (text) => (response) =>
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(text);
const bothWays = (who, name, body, told) => [
  { who, name, reply: whole(body), disableStreaming: true, told },
  { who: `${who}, streamed`, name, reply: streamed(data(body)), told },
];

const gemini = (finishReason, finishMessage) => ({ candidates: [{ finishReason, finishMessage }] });
const groq = (code) => ({
  error: {
    message: `Failed for ${KEY}.`,
    type: 'invalid_request_error',
    code,
    failed_generation: '<function=order',
  },
});
const GROQ_TOLD = 'Failed for [secret]. You wrote: "<function=order"';

describe.each([
  ...bothWays('Gemini', 'google', gemini('MALFORMED_FUNCTION_CALL', 'Malformed: order(id='), 'order(id='),
  ...bothWays('Gemini, with no such tool', 'google', gemini('UNEXPECTED_TOOL_CALL'), 'UNEXPECTED_TOOL_CALL'),
  ...bothWays(
    "Gemini's OpenAI endpoint",
    'openai-compatible',
    { choices: [{ finish_reason: 'function_call_filter: MALFORMED_FUNCTION_CALL' }] },
    'MALFORMED_FUNCTION_CALL',
  ),
  ...bothWays(
    'Gemini at OpenRouter',
    'openai-compatible',
    { choices: [{ finish_reason: 'error', native_finish_reason: 'MALFORMED_FUNCTION_CALL' }] },
    'MALFORMED_FUNCTION_CALL',
  ),
  ...[
    ['Groq', whole(groq('tool_use_failed'), 400)],
    ['Groq, for any output', whole(groq('output_parse_failed'), 400)],
    ['Groq, in a chunk', streamed(data(groq('tool_use_failed')))],
    ['Groq, in an error event', streamed(`event: error\n${data(groq('tool_use_failed'))}`)],
  ].map(([who, reply]) => ({ who, name: 'openai-compatible', reply, told: GROQ_TOLD })),
])('a call that is rejected by $who', ({ name, reply, disableStreaming, told }) => {
  const start = (script, settings) =>
    setUp(
      providerNamed(name),
      script,
      { maxRetries: 0 },
      { protocol: 'native', disableStreaming, ...settings },
    );

  test.each(['xml', 'native'])(
    'is an unreadable reply, of which the model is told (%s)',
    async (protocol) => {
      const { agent, order, asked } = await start([reply, call('order', { id: 'A-1' }), answer('ok')], {
        protocol,
      });
      const { events, result } = await collect(agent.stream('Go.'));
      expect([result.output, order.received]).toEqual(['ok', [{ id: 'A-1' }]]);
      expect(events.find(({ type }) => type === 'unreadable').reason).toContain(told);
      expect(asked[1].text).toContain('Your tool call could not be read');
    },
  );

  test('fails its scenario, when recorded and when replayed', async () => {
    const { agent, close } = await start([reply], { handleParseErrors: false });
    const [file, scenarios] = [join(folderWith().folder, 'replies.jsonl'), [oneStep({ called: 'order' })]];
    const recorded = await evaluate({ agent, scenarios, record: file });
    close();
    for (const { attempts } of [recorded, await evaluate({ agent, scenarios, replay: file })])
      expect(attempts).toMatchObject([
        { status: 'failed', steps: [{ rejected: [{ reason: expect.stringContaining(told) }] }] },
      ]);
  });
});

test('no call of a reply runs when the provider rejects a later one', async () => {
  const instead = (response) => response.end(data(gemini('MALFORMED_FUNCTION_CALL')));
  const script = [{ ...call('order', { id: 'A-1' }), instead }, answer('ok')];
  const { agent, order } = await setUp(providerNamed('google'), script, {}, { protocol: 'native' });
  expect([(await agent.run('Go.')).output, order.received]).toEqual(['ok', []]);
});
