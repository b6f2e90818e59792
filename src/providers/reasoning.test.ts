import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { ID_INPUT, spyTool } from '../../test/agents.ts';
import { answer, call, endStream, sendEvent, sendJson, startStream } from '../../test/servers.ts';
import { modes, providerNamed, refusing, setUp } from '../../test/wire/providers.ts';
import { createAgent } from '../index.ts';

const ORDER = call('order', { id: 'A-1' });
const NATIVE = { protocol: 'native' };
const thinkingTwice = (word) => [
  { ...ORDER, thinking: `${word} look.` },
  { answer: 'ok', thinking: `${word} tell.` },
];
const refusedOnes = (asked) => asked.map(({ fault }) => Boolean(fault));

/** Claude's signature covers all that came before the block, but for the marks of the cache. */
function sign({ system, tools, messages }) {
  const unmarked = (key, value) => (key === 'cache_control' ? undefined : value);
  return createHash('sha256')
    .update(JSON.stringify([system, tools, messages], unmarked))
    .digest('base64');
}

function bindingFault(body) {
  const isStale = ({ content }, index) =>
    content.some(
      ({ signature }) =>
        signature && signature !== sign({ ...body, messages: body.messages.slice(0, index) }),
    );
  return (
    body.messages.some(isStale) &&
    'messages.1.content.0: Invalid `signature` in `thinking` block. The block is bound to a different conversation.'
  );
}

describe.each(['anthropic', 'AI SDK, Anthropic'])('%s', (name) => {
  const provider = providerNamed(name);
  const claude = refusing({ ...provider, wire: { ...provider.wire, sign } }, bindingFault);
  const agentAt = ({ baseUrl }, settings) =>
    createAgent({
      model: claude.make({ baseUrl, model: 'test', apiKey: 'a-key-for-claude' }),
      tools: [spyTool('order', { input: ID_INPUT })],
      ...settings,
    });

  test.each(modes)(
    'a conversation goes on after its agent is edited, and thinks anew ($protocol, disableStreaming: $disableStreaming)',
    async (mode) => {
      const server = await setUp(claude, ['First', 'Second', 'Third'].flatMap(thinkingTwice));
      let history = [];
      for (const instructions of ['Be brief.', 'Be kind.', 'Be kind.']) {
        const step = await agentAt(server, { ...mode, instructions }).run('Go.', { history });
        expect(step.output).toBe('ok');
        history = JSON.parse(JSON.stringify(step.history));
      }
      expect(refusedOnes(server.asked)).toEqual([false, false, true, false, false, false, false]);
      expect(server.asked.at(-1).text.match(/\w+ (look|tell)\./g)).toEqual([
        'Second look.',
        'Second tell.',
        'Third look.',
      ]);
    },
  );

  test('a paused step resumes on an agent that has gained a tool', async () => {
    const server = await setUp(claude, thinkingTwice('First'));
    const order = spyTool('order', { input: ID_INPUT, approval: true });
    const { pending } = await agentAt(server, { ...NATIVE, tools: [order] }).run('Go.');
    const edited = agentAt(server, { ...NATIVE, tools: [order, 'calculator'] });
    expect((await edited.resume(pending, { approved: true })).output).toBe('ok');
    expect(order.received).toHaveLength(1);
  });

  test('a refusal that leaving the thinking out does not mend is reported', async () => {
    const always = refusing(
      provider,
      ({ messages }) => messages.length > 1 && 'Invalid `signature` in `thinking` block',
    );
    const { agent, asked } = await setUp(always, thinkingTwice('First'));
    await expect(agent.run('Go.')).rejects.toThrow('Invalid `signature`');
    expect(asked).toHaveLength(3);
  });
});

describe('openai', () => {
  const openai = providerNamed('openai');

  test.each(modes)(
    'stores nothing, and gets its encrypted reasoning back ($protocol, disableStreaming: $disableStreaming)',
    async (mode) => {
      const { agent, asked } = await setUp(openai, thinkingTwice('First'), { model: 'gpt-5' }, mode);
      await agent.run('Go.');
      expect(asked[1].body).toMatchObject({ store: false, include: ['reasoning.encrypted_content'] });
      expect(asked[1].body.input).toContainEqual(
        expect.objectContaining({ type: 'reasoning', encrypted_content: 'ZW5jcnlwdGVk' }),
      );
    },
  );

  test('goes on without reasoning that it cannot decrypt', async () => {
    const error = {
      message: 'It could not be verified.',
      type: 'invalid_request_error',
      code: 'invalid_encrypted_content',
    };
    const script = [
      thinkingTwice('First')[0],
      (response) => sendJson(response, { error }, 400),
      answer('ok'),
    ];
    const { agent, asked } = await setUp(openai, script, {}, NATIVE);
    expect((await agent.run('Go.')).output).toBe('ok');
    expect(asked.map(({ text }) => text.includes('encrypted_content'))).toEqual([false, true, false]);
  });

  test('resumes a step that was paused on chat completions', async () => {
    const settings = { ...NATIVE, tools: [spyTool('order', { input: ID_INPUT, approval: true })] };
    const before = await setUp(providerNamed('openai-compatible'), thinkingTwice('First'), {}, settings);
    const { pending } = await before.agent.run('Go.');
    const { agent, asked } = await setUp(openai, [answer('ok')], {}, settings);
    expect((await agent.resume(pending, { approved: true })).output).toBe('ok');
    expect(asked[0].body.input.slice(1)).toMatchObject([
      { type: 'function_call', call_id: 'id_1_0', arguments: '{"id":"A-1"}' },
      { type: 'function_call_output', call_id: 'id_1_0' },
    ]);
  });
});

describe('openai-compatible', () => {
  const compatible = providerNamed('openai-compatible');
  const replies = ({ messages }) => messages.filter(({ role }) => role === 'assistant');
  const CALL = { index: 0, id: 'a', function: { name: 'order', arguments: '{"id":"A-1"}' } };
  const callingAfter = (deltas) => (response) => {
    startStream(response);
    for (const delta of [...deltas, { tool_calls: [CALL] }]) sendEvent(response, { choices: [{ delta }] });
    endStream(response, 'tool_calls');
  };

  const deepseek = refusing(
    compatible,
    (body) =>
      body.tools &&
      replies(body).some((reply) => !reply.reasoning_content) &&
      'The `reasoning_content` in the thinking mode must be passed back to the API.',
  );

  test('DeepSeek gets back the reasoning of every reply, with calls or without', async () => {
    const { agent, asked } = await setUp(
      deepseek,
      [{ thinking: 'Nothing.' }, ...thinkingTwice('First')],
      {},
      NATIVE,
    );
    await agent.run('More.', { history: (await agent.run('Go.')).history });
    expect(refusedOnes(asked)).not.toContain(true);
    const sent = replies(asked.at(-1).body).map((reply) => reply.reasoning_content);
    expect(sent).toEqual(['Nothing.', 'First look.', 'First tell.']);
  });

  test('DeepSeek takes a worked example, which has no reasoning', async () => {
    const examples = [
      { say: 'B-2?', calls: [{ tool: 'order', input: { id: 'B-2' }, output: 'Sent.' }], answer: 'Sent.' },
    ];
    const { agent, asked } = await setUp(deepseek, thinkingTwice('First'), {}, { ...NATIVE, examples });
    expect((await agent.run('Go.')).output).toBe('ok');
    expect(refusedOnes(asked)).toEqual([true, false, false]);
    expect(replies(asked[2].body).at(-1).reasoning_content).toBe('First look.');
  });

  test('vLLM gets its reasoning back under its own name', async () => {
    const script = [callingAfter([{ reasoning: 'Look ' }, { reasoning: 'it up.' }]), answer('ok')];
    const { agent, asked } = await setUp(compatible, script, {}, NATIVE);
    await agent.run('Go.');
    expect(replies(asked[1].body)).toEqual([
      { role: 'assistant', content: null, reasoning: 'Look it up.', tool_calls: expect.any(Array) },
    ]);
  });

  test('a server that refuses reasoning in a message is sent none', async () => {
    const strict = refusing(
      compatible,
      (body) =>
        replies(body).some((reply) => reply.reasoning) &&
        "'messages.1' : for 'role:assistant' the following must be satisfied[('messages.1' : property 'reasoning' is unsupported)]",
    );
    const calling = callingAfter([{ reasoning: 'Look it up.' }]);
    const { agent, asked } = await setUp(strict, [calling, calling, answer('ok')], {}, NATIVE);
    expect((await agent.run('Go.')).output).toBe('ok');
    expect(refusedOnes(asked)).toEqual([false, true, false, false]);
  });

  test.each([0, undefined])(
    'OpenRouter gets the fragments with the index %s back as whole blocks',
    async (index) => {
      const text = { type: 'reasoning.text', format: 'anthropic-claude-v1', index };
      const encrypted = (data) => ({ type: 'reasoning.encrypted', data, index });
      const summary = (summary) => ({ type: 'reasoning.summary', summary, index });
      const fragments = [
        { ...text, text: 'Look ', signature: '' },
        { ...text, text: 'it up.' },
        { ...text, signature: 'one' },
        { ...text, text: 'Again.', signature: 'two' },
        summary('In '),
        summary('short.'),
        encrypted('x'),
        encrypted('y'),
      ];
      const deltas = fragments.map((fragment) => ({
        reasoning: fragment.text,
        reasoning_details: [fragment],
      }));
      const { agent, asked } = await setUp(compatible, [callingAfter(deltas), answer('ok')], {}, NATIVE);
      await agent.run('Go.');
      expect(replies(asked[1].body)[0].reasoning_details).toEqual([
        { ...text, text: 'Look it up.', signature: 'one' },
        { ...text, text: 'Again.', signature: 'two' },
        summary('In short.'),
        encrypted('x'),
        encrypted('y'),
      ]);
    },
  );

  test('Claude behind OpenRouter goes on without thinking that it refuses', async () => {
    const raw = JSON.stringify({ error: { message: 'Invalid `signature` in `thinking` block' } });
    const error = { message: 'Provider returned error', code: 400, metadata: { raw } };
    const thinks = callingAfter([
      { reasoning_details: [{ type: 'reasoning.text', text: 'Hm.', signature: 'old' }] },
    ]);
    const script = [thinks, (response) => sendJson(response, { error }, 400), answer('ok')];
    const { agent, asked } = await setUp(compatible, script, {}, NATIVE);
    expect((await agent.run('Go.')).output).toBe('ok');
    expect(asked.map(({ text }) => text.includes('reasoning_details'))).toEqual([false, true, false]);
  });
});
