import { once } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { agentThatCalls, collect, ID_INPUT, spyTool } from '../../test/agents.ts';
import {
  answer,
  call,
  calls,
  closedUrl,
  endStream,
  lastMessage,
  modelServer,
  sendText,
  startStream,
} from '../../test/servers.ts';
import { createAgent, defineTool, ModelError, openaiCompatible, scriptedModel } from '../index.ts';

const never = () => new Promise(() => {});

describe.each(['xml', 'native'])('the %s protocol', (protocol) => {
  async function setUp(script, tools, settings = {}) {
    const server = await modelServer(script);
    return { ...server, agent: createAgent({ model: server.model, tools, protocol, ...settings }) };
  }

  test('a schema that throws makes the reply unreadable, and the raw reply holds the call', async () => {
    const open = spyTool('open', { input: z.object({ url: z.string().refine((url) => new URL(url).host) }) });
    const { agent } = await setUp([call('open', { url: 'nowhere' })], [open], { handleParseErrors: false });
    expect(await agent.run('Go.')).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('Invalid URL'),
      raw: expect.stringContaining('{"url":"nowhere"}'),
    });
  });

  test.each([
    [1, false],
    [2, false],
    [2, true],
  ])(
    'a schema whose check number %i hangs does not hold up a stop (approval: %s)',
    async (hanging, approval) => {
      const stopper = new AbortController();
      let checks = 0;
      const input = z.object({ id: z.string() }).refine(async () => {
        if (++checks < hanging) return true;
        stopper.abort();
        return new Promise(() => {});
      });
      const ran = [];
      const open = spyTool('open', { input, approval, run: (given) => ran.push(given) });
      const { agent } = await setUp([call('open', { id: 'A-1' })], [open]);
      expect(await agent.run('Go.', { signal: stopper.signal })).toMatchObject({ status: 'aborted' });
      expect(ran).toEqual([]);
    },
  );

  test('a handleParseErrors function that gives nothing leaves the usual message', async () => {
    const { agent, bodies } = await setUp([call('nothing', {}), answer('Done.')], [spyTool('look')], {
      handleParseErrors() {},
    });
    await agent.run('Go.');
    expect(lastMessage(bodies[1])).toContain('There is no tool "nothing"');
  });

  test('calls a tool, shows the model its result, and answers', async () => {
    const order = spyTool('order', { input: ID_INPUT, run: ({ id }) => ({ id, late: true }) });
    const { agent, bodies } = await setUp([call('order', { id: 'A-1' }), answer('It is late.')], [order]);
    const result = await agent.run('Where is A-1?');
    expect(lastMessage(bodies[1])).toContain('{"id":"A-1","late":true}');
    expect(result).toMatchObject({
      status: 'answered',
      output: 'It is late.',
      usage: { inputTokens: 20, outputTokens: 10 },
    });
    expect(result.toolsUsed).toEqual([
      {
        id: 'call_1',
        tool: 'order',
        input: { id: 'A-1' },
        ok: true,
        output: { id: 'A-1', late: true },
        simulated: false,
      },
    ]);
  });

  test('its JSON form has a document for each call that succeeded', async () => {
    const broken = spyTool('broken', { run: () => Promise.reject(new Error('No luck.')) });
    const { agent, bodies } = await setUp(
      [calls(['broken', 'a'], ['note', 'b']), answer('ok')],
      [broken, spyTool('note')],
    );
    expect(JSON.parse(JSON.stringify(await agent.run('Go.'))).agent_output).toEqual({
      output: 'ok',
      source_documents: [{ page_content: 'real note', metadata: { source: 'tool_output', tool: 'note' } }],
    });
    expect(JSON.stringify(bodies[1].messages)).toMatch(/Error: No luck\..*real note/);
  });

  test('each request extends the one before it, from step to step too', async () => {
    const { agent, bodies } = await setUp(
      [call('note', 'a'), call('nope', 'b'), answer('one'), answer('two')],
      [spyTool('note')],
    );
    const { history } = await agent.run('First.');
    await agent.run('Second.', { history: JSON.parse(JSON.stringify(history)) });
    expect(bodies).toHaveLength(4);
    for (const [index, { messages }] of bodies.slice(0, -1).entries()) {
      expect(bodies[index + 1].messages.slice(0, messages.length)).toEqual(messages);
    }
  });

  test('stops at maxIterations with no answer', async () => {
    const { agent, bodies } = await setUp([call('note', 'a')], [spyTool('note')], { maxIterations: 3 });
    expect(await agent.run('Go.')).toMatchObject({ status: 'max_iterations', output: '' });
    expect(bodies).toHaveLength(3);
  });

  test('a tool that passes its time limit is told to stop, and the model is told so', async () => {
    let signal;
    const run = (_input, context) => {
      signal = context.signal;
      return never();
    };
    const { agent, bodies } = await setUp(
      [call('slow', 'a'), answer('ok')],
      [spyTool('slow', { timeoutMs: 20, run })],
    );
    await agent.run('Go.');
    expect(lastMessage(bodies[1])).toContain('timed out after 20 ms');
    expect(signal.aborted).toBe(true);
  });

  test('a long output is cut for the model, and kept in the record up to its limit', async () => {
    const big = spyTool('big', { run: (size) => 'é'.repeat(Number(size)) });
    const { agent, bodies } = await setUp(
      [call('big', '100000'), call('big', '5000000'), answer('ok')],
      [big],
    );
    const [whole, cut] = (await agent.run('Go.')).toolsUsed;
    expect(lastMessage(bodies[1])).toMatch(/é{20000}\n\[Truncated: only the first 20000 of 100000/);
    expect(whole.output).toHaveLength(100_000);
    expect([cut.truncated, cut.output.indexOf('\n[Cut: the output passed the limit of 8 MiB')]).toEqual([
      true,
      4 * 1024 * 1024,
    ]);
  });

  test('an abort closes the request to the model', async () => {
    const controller = new AbortController();
    let closed;
    const hang = (response) => {
      closed = once(response, 'close');
      controller.abort();
    };
    const { agent } = await setUp([hang], [spyTool('note')]);
    expect(await agent.run('Go.', { signal: controller.signal })).toMatchObject({
      status: 'aborted',
      output: '',
    });
    await closed;
  });

  test('an abort stops a running tool, and the next one never starts', async () => {
    const controller = new AbortController();
    const slow = spyTool('slow', { run: () => never(controller.abort()) });
    const next = spyTool('next');
    const { agent } = await setUp([calls(['slow', 'a'], ['next', 'b'])], [slow, next]);
    const result = await agent.run('Go.', { signal: controller.signal });
    expect(result).toMatchObject({ status: 'aborted', toolsUsed: [{ tool: 'slow', ok: false }] });
    expect(next.received).toEqual([]);
  });

  test.each([
    [true, /"id" is required/],
    ['Try again.', /^Try again\.$/],
    [({ message }) => `Mine: ${message}`, /^Mine: The input of "order"/],
  ])('handleParseErrors %s decides what the model is told', async (handleParseErrors, told) => {
    const [order, note] = [spyTool('order', { input: ID_INPUT }), spyTool('note')];
    const { agent, bodies } = await setUp(
      [calls(['note', 'a'], ['order', {}]), answer('ok')],
      [order, note],
      { handleParseErrors },
    );
    expect(await agent.run('Go.')).toMatchObject({ status: 'answered', toolsUsed: [] });
    expect(lastMessage(bodies[1])).toMatch(told);
  });

  test('handleParseErrors false ends the step with the raw reply', async () => {
    const { agent } = await setUp(['<think>Hm'], [spyTool('note')], { handleParseErrors: false });
    expect(await agent.run('Go.')).toMatchObject({ status: 'failed', output: '', raw: '<think>Hm' });
  });

  test('an answer that breaks outputSchema is asked for again, and never streamed', async () => {
    const outputSchema = z.object({ total: z.number() });
    const { agent, bodies } = await setUp(
      [answer('{"total": "many"}'), answer('```json\n{total: 3,}\n```')],
      [spyTool('note')],
      { outputSchema },
    );
    const { text, result } = await collect(agent.stream('Go.'));
    expect([text, result.output]).toEqual(['{"total":3}', '{"total":3}']);
    expect(lastMessage(bodies[1])).toContain('"total"');
  });

  test('the answer streams before the reply has ended, without its reasoning', async () => {
    let finish;
    const slow = (response) => {
      startStream(response);
      sendText(response, `<think>Hm.</think>${protocol === 'xml' ? '<final_answer>' : ''}Hello`);
      finish = () => {
        sendText(response, ' there.');
        endStream(response);
      };
    };
    const { agent } = await setUp([slow], [spyTool('note')]);
    const pieces = [];
    for await (const event of agent.stream('Go.')) {
      if (event.type === 'text' && pieces.push(event.text) === 1) finish();
    }
    expect(pieces).toEqual(['Hello', ' there.']);
  });

  test('a Zod schema checks the input and fills in its defaults', async () => {
    const list = spyTool('list', { input: z.object({ page: z.int().min(1), size: z.int().default(20) }) });
    const { agent } = await setUp(
      [call('list', { page: 0 }), call('list', { page: '2' }), answer('ok')],
      [list],
    );
    await agent.run('Go.');
    expect(list.received).toEqual([{ page: 2, size: 20 }]);
  });

  test('one agent carries out many steps at once', async () => {
    const echo = spyTool('echo', { run: (text) => text });
    const script = (body) =>
      body.messages.some(({ role }) => role === 'assistant') ? answer('ok') : call('echo', lastMessage(body));
    const { agent } = await setUp(script, [echo]);
    const inputs = Array.from({ length: 30 }, (_, index) => `input ${index}`);
    const results = await Promise.all(inputs.map((input) => agent.run(input)));
    expect(results.map(({ toolsUsed }) => toolsUsed.map(({ output }) => output))).toEqual(
      inputs.map((input) => [input]),
    );
  });

  test('an agent is a tool of another, and its calls and tokens count', async () => {
    const inner = await setUp([call('note', 'a'), answer('inner answer')], [spyTool('note')]);
    const helper = defineTool({ name: 'helper', agent: inner.agent });
    const { agent } = await setUp([call('helper', 'Help.'), answer('outer answer')], [helper]);
    const { text, result } = await collect(agent.stream('Go.'));
    expect(text).toBe('outer answer');
    expect(result.usage.inputTokens).toBe(40);
    expect(result.toolsUsed).toMatchObject([
      { id: 'call_1', tool: 'helper', output: 'inner answer' },
      { tool: 'note', parentId: 'call_1' },
    ]);
  });

  test('one script serves it', async () => {
    const model = scriptedModel({
      replies: ['<tool>calculator</tool><tool_input>6*7</tool_input>', '<final_answer>ok</final_answer>'],
    });
    const result = await createAgent({ model, tools: ['calculator'], protocol }).run('Go.');
    expect(result).toMatchObject({ output: 'ok', scripted: true, toolsUsed: [{ output: 42 }] });
  });
});

test('reading stops when the model starts to invent an observation', async () => {
  let closed;
  const endless = (response) => {
    closed = once(response, 'close');
    startStream(response);
    sendText(response, '<tool>note</tool><tool_input>a</tool_input><observation>made up');
  };
  const { model, bodies } = await modelServer([endless, answer('ok')]);
  const result = await createAgent({ model, tools: [spyTool('note')] }).run('Go.');
  await closed;
  expect(result).toMatchObject({ output: 'ok', usage: { estimated: true } });
  expect(JSON.stringify(bodies[1])).not.toContain('made up');
});

test.each([
  ['in this reply', [], '<think>Hm.</think>'],
  ['earlier in the step', ['<think>Hm.</think><tool>note</tool><tool_input>first</tool_input>'], ''],
])(
  'after text too, reading stops there once the model has opened <think> itself, %s',
  async (_when, earlier, start) => {
    const endless = (response) => {
      startStream(response);
      sendText(
        response,
        `${start}Let me see.<tool>note</tool><tool_input>a</tool_input><observation>made up`,
      );
    };
    const { model } = await modelServer([...earlier, endless, answer('ok')]);
    const note = spyTool('note');
    await createAgent({ model, tools: [note] }).run('Go.');
    expect(note.received.at(-1)).toBe('a');
  },
);

test('the channels of gpt-oss stay out of the history, and its final channel may hold a call', async () => {
  const written = '<tool>note</tool><tool_input>a</tool_input>';
  const reply = `<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>${written}`;
  const { model } = await modelServer([reply, answer('ok')]);
  const { history } = await createAgent({ model, tools: [spyTool('note')] }).run('Go.');
  expect(history.slice(1, 3)).toMatchObject([{ content: written }, { content: 'real note' }]);
});

test('a nested model that is down rejects the step, with the calls made so far', async () => {
  const model = openaiCompatible({ baseUrl: await closedUrl(), model: 'down', maxRetries: 0 });
  const helper = defineTool({ name: 'helper', agent: createAgent({ model, tools: ['calculator'] }) });
  const outer = await modelServer([calls(['note', 'a'], ['helper', 'b'])]);
  const error = await createAgent({ model: outer.model, tools: [spyTool('note'), helper] })
    .run('Go.')
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ModelError);
  expect(error.progress.toolsUsed).toMatchObject([
    { tool: 'note', ok: true },
    { tool: 'helper', ok: false },
  ]);
});

test('verbose shows each thought, call and observation', async () => {
  const written = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const { model } = await modelServer([
    'Let me see.<tool>note</tool><tool_input>a</tool_input>',
    answer('ok'),
  ]);
  await createAgent({ model, tools: [spyTool('note')], verbose: true }).run('Go.');
  const lines = written.mock.calls.flat();
  written.mockRestore();
  expect(lines).toEqual(['Thought: Let me see.\n', 'Call: note "a"\n', 'Observation: "real note"\n']);
});

test.each([
  [{ model: undefined }, /model: An agent needs a model/],
  [{ tools: [] }, /tools: An agent needs at least one tool/],
  [{ tools: [spyTool('twin'), spyTool('twin')] }, /Two tools are named "twin"/],
  [{ tools: ['calculater'] }, /Did you mean "calculator"/],
  [{ maxIteration: 3 }, /Did you mean "maxIterations"/],
  [{ prompt: 'Answer {input}' }, /prompt: A prompt must contain \{tools\}/],
])('the settings %j are refused by name', (settings, message) => {
  const model = scriptedModel({ replies: ['Hi.'] });
  expect(() => createAgent({ model, tools: ['calculator'], ...settings })).toThrow(message);
});

test.each([
  '<tool name="look">x</tool>',
  '<tool name="look"><tool_input>x</tool_input></tool>',
  '<tool>{"name":"look","arguments":{"input":"x"}}</tool>',
  '<tool>look</tool><args>x</args>',
])('%s is a call, except with strictFormat', async (reply) => {
  const model = scriptedModel({ replies: [reply, '<final_answer>Done.</final_answer>'] });
  const callsWith = async (strictFormat) =>
    (await createAgent({ model, tools: [spyTool('look')], strictFormat }).run('Go.')).toolsUsed.length;
  expect([await callsWith(false), await callsWith(true)]).toEqual([1, 0]);
});

test('a thrown object is shown as JSON', async () => {
  const look = spyTool('look', { run: () => Promise.reject({ code: 5 }) });
  expect((await agentThatCalls([look], ['look']).run('Go.')).toolsUsed[0].error).toBe('{"code":5}');
});

test('a misspelt option of run is refused', async () => {
  await expect(agentThatCalls([spyTool('look')], []).run('Go.', { histroy: [] })).rejects.toThrow(
    '"history"',
  );
});
