import { describe, expect, test } from 'vitest';
import { collect, ID_INPUT, spyTool } from '../../test/agents.ts';
import { lastMessage, modelServer } from '../../test/servers.ts';
import { createAgent } from '../index.ts';

const order = (id) => `{"name": "order", "arguments": {"id": "${id}"}}`;
const NO_CALLS = '<tool_call>[]</tool_call>';

async function run(script, settings) {
  const { model, bodies } = await modelServer(script);
  const tools = [spyTool('order', { input: ID_INPUT }), spyTool('note')];
  return { bodies, ...(await collect(createAgent({ model, tools, ...settings }).stream('Go.'))) };
}

test.each([
  `One moment.\n<tool_call>${order('A')}</tool_call>\n<tool_call>${order('B')}</tool_call>`,
  `One moment.\n<tool_call>[${order('A')}, ${order('B')}]</tool_call>`,
  `One moment.\n\`\`\`xml\n<order><id>A</id></order>\n<order><id>B</id></order>\n\`\`\``,
])('on the native protocol, the calls in %j enter the history as native calls', async (reply) => {
  const { result, text } = await run([reply, '<note>hi</note>', 'Done.'], { protocol: 'native' });
  expect(text).toBe('One moment.Done.');
  expect(result.history.slice(1, -1)).toEqual([
    {
      role: 'assistant',
      content: 'One moment.',
      calls: [
        { id: 'call00001', tool: 'order', input: '{"id":"A"}' },
        { id: 'call00002', tool: 'order', input: '{"id":"B"}' },
      ],
    },
    { role: 'tool', content: 'real order', callId: 'call00001' },
    { role: 'tool', content: 'real order', callId: 'call00002' },
    { role: 'assistant', content: '', calls: [{ id: 'call00003', tool: 'note', input: '{"input":"hi"}' }] },
    { role: 'tool', content: 'real note', callId: 'call00003' },
  ]);
});

describe.each(['xml', 'native'])('an empty list of calls on the %s protocol', (protocol) => {
  const settings = { protocol, handleParseErrors: false };

  test.each([`${NO_CALLS}\nI cannot.`, `I cannot. ${NO_CALLS}`, '[TOOL_CALLS][]I cannot.'])(
    'leaves the prose of %j as the answer',
    async (reply) => {
      expect(await run([reply], settings)).toMatchObject({
        text: 'I cannot.',
        result: { output: 'I cannot.' },
      });
    },
  );

  test('with no prose, brings a request for the answer', async () => {
    const { result, bodies } = await run([NO_CALLS, 'I cannot.'], settings);
    expect(result).toMatchObject({ status: 'answered', output: 'I cannot.', toolsUsed: [] });
    expect(lastMessage(bodies[1])).toContain('in plain words');
  });

  test.each([
    [15, 2],
    [1, 1],
  ])('with maxIterations %i, is an empty answer at request %i', async (maxIterations, requests) => {
    const { result, bodies } = await run([NO_CALLS], { ...settings, maxIterations });
    expect(result).toMatchObject({ status: 'answered', output: '' });
    expect(bodies).toHaveLength(requests);
  });
});
