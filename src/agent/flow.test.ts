import { expect, test } from 'vitest';
import { agentThatCalls, collect, ID_INPUT, oneStep, rehearse, spyTool } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { answer, lastMessage, modelServer } from '../../test/servers.ts';
import { createAgent, createFlow, defineTool } from '../index.ts';

async function echoAgent() {
  const { model, bodies } = await modelServer((body) => answer(`(${lastMessage(body)})`));
  return { bodies, agent: createAgent({ model, tools: ['calculator'] }) };
}

test('each node is fed by those before it, and only the last one streams', async () => {
  const { agent } = await echoAgent();
  const order = spyTool('order', { input: ID_INPUT, run: ({ id }) => ({ id, lines: [{ euros: 7 }] }) });
  const pay = spyTool('pay', { input: { type: 'object', properties: { euros: { type: 'number' } } } });
  const flow = createFlow({
    nodes: [
      { name: 'said', agent, input: 'About {input} {{x}}' },
      { name: 'found', tool: order, input: { id: '{input}' } },
      { name: 'paid', tool: pay, input: { euros: '{found.lines.0.euros}', note: 'Re: {said}' } },
      { name: 'last', agent },
    ],
  });
  const { text, result } = await collect(flow.stream('{said}'));
  expect(pay.received).toEqual([{ euros: 7, note: 'Re: (About {said} {x})' }]);
  expect([text, result.output, result.usage.inputTokens]).toEqual(['(real pay)', '(real pay)', 20]);
  expect(result.toolsUsed.map(({ tool }) => tool)).toEqual(['order', 'pay']);
});

test('an agent that is given the input is given the conversation too', async () => {
  const { agent, bodies } = await echoAgent();
  const flow = createFlow({
    nodes: [
      { name: 'a', agent },
      { name: 'b', agent },
    ],
  });
  await flow.run('Two.', { history: (await flow.run('One.')).history });
  expect(bodies.slice(2).map(({ messages }) => messages.slice(1).map(({ content }) => content))).toEqual([
    ['One.', '((One.))', 'Two.'],
    ['(Two.)'],
  ]);
});

test.each([
  [
    'a tool that fails',
    { tool: spyTool('bad', { run: () => Promise.reject(new Error('No.')) }) },
    'failed',
    'No.',
  ],
  ['a missing field', { tool: spyTool('any'), input: '{input.id}' }, 'failed', '"input" has no "id"'],
  [
    'an agent with no answer',
    { agent: agentThatCalls([spyTool('a')], ['a'], { maxIterations: 1 }) },
    'max_iterations',
    'limit',
  ],
])('%s stops the flow', async (_name, node, status, error) => {
  const after = spyTool('after');
  const result = await createFlow({
    nodes: [
      { name: 'first', ...node },
      { name: 'next', tool: after },
    ],
  }).run('Go.');
  expect(result).toMatchObject({
    status,
    output: '',
    error: expect.stringMatching(`stopped at "first".*${error}`),
  });
  expect(after.received).toEqual([]);
});

test('it pauses for approval in a tool or inside an agent, also as a tool itself, and repeats no node', async () => {
  const [note, pay, send] = [
    spyTool('note'),
    spyTool('pay', { approval: true }),
    spyTool('send', { approval: true }),
  ];
  const flow = createFlow({
    nodes: [
      { name: 'a', tool: note },
      { name: 'b', agent: agentThatCalls([pay], ['pay']) },
      { name: 'c', tool: send, input: '{a} {b}' },
    ],
  });
  const agent = agentThatCalls([defineTool({ name: 'flow', agent: flow })], ['flow']);
  const waitedFor = [];
  let result = await agent.run('Go.');
  while (result.pending) {
    waitedFor.push(result.pending.call.tool);
    result = await agent.resume(JSON.parse(JSON.stringify(result.pending)), { approved: true });
  }
  expect([waitedFor, note.received, pay.received, send.received]).toEqual([
    ['pay', 'send'],
    ['x'],
    ['x'],
    ['real note done'],
  ]);
  expect(result.toolsUsed[0]).toMatchObject({ tool: 'flow', output: 'real send' });
});

test('in a rehearsal its tools are simulated at any depth, and a node that is not offered stops it', async () => {
  const send = spyTool('send', { simulation: { type: 'fixed', text: 'fake' } });
  const flow = createFlow({
    nodes: [
      { name: 'a', agent: agentThatCalls([send], ['send']) },
      { name: 'b', tool: send },
    ],
  });
  expect(await rehearse(flow, { scenarios: [oneStep({ called: 'send', times: 2 })] })).toMatchObject({
    status: 'passed',
    output: 'fake',
  });
  expect((await rehearse(flow, { leaveOut: ['send'] })).checks.at(-1).reason).toContain(
    '"send" is not offered',
  );
  expect(send.received).toEqual([]);
});

test.each([
  [
    [
      { name: 'total', tool: 'calculator' },
      { name: 'b', tool: 'calculator', input: '{totl}' },
    ],
    'Did you mean "total"',
  ],
  [
    [
      { name: 'a', tool: 'calculator', input: '{b}' },
      { name: 'b', tool: 'calculator' },
    ],
    'no earlier node "b"',
  ],
  [
    [
      { name: 'a', tool: 'calculator' },
      { name: 'a', tool: 'calculator' },
    ],
    'Two nodes are named "a"',
  ],
  [[{ name: 'input', tool: 'calculator' }], 'another name'],
  [[{ name: 'a' }], 'exactly one of: agent, tool'],
  [
    [
      { name: 'a', tool: spyTool('twin') },
      { name: 'b', tool: spyTool('twin') },
    ],
    'Two different tools',
  ],
])('the nodes %j are refused', (nodes, message) => {
  expect(() => createFlow({ nodes })).toThrow(message);
});

test("a project's flow is asked like any agent, and cannot hold itself", async () => {
  const project = (agent) => ({
    models: { main: { provider: 'scripted', replies: ['6 * 7'] } },
    agents: {
      writer: { model: 'main', tools: ['calculator'] },
      sum: {
        type: 'flow',
        nodes: [
          { name: 'a', agent },
          { name: 'b', tool: 'calculator', input: '{a} + {input}' },
        ],
      },
    },
  });
  const ask = (agent) => folderWith({ 'ensayo.yaml': project(agent) }).ensayo(['ask', 'sum', '1']);
  expect(await ask('writer')).toMatchObject({
    code: 0,
    stdout: '43\n',
    stderr: expect.stringContaining('Scripted'),
  });
  expect(await ask('sum')).toMatchObject({ code: 2, stderr: expect.stringContaining('sum → sum') });
});

test.each([
  [[{ id: 1 }], '[{"id":1}]'],
  [12.5, '12.5'],
  [false, 'false'],
])('the response %j goes as text into an argument that takes text', async (response, id) => {
  const save = spyTool('save', { input: ID_INPUT });
  const nodes = [
    { name: 'found', tool: spyTool('find', { run: () => response }) },
    { name: 'saved', tool: save, input: { id: '{found}' } },
  ];
  await createFlow({ nodes }).run('Go.');
  expect(save.received).toEqual([{ id }]);
});

test('a flow that an unreadable reply stops gives that reply', async () => {
  const agent = agentThatCalls([spyTool('look')], ['nothing'], { handleParseErrors: false });
  const { status, raw } = await createFlow({ nodes: [{ name: 'only', agent }] }).run('Go.');
  expect([status, raw]).toEqual(['failed', '<tool>nothing</tool><tool_input>x</tool_input>']);
});

const withInput = (input, tool = spyTool('save')) =>
  createFlow({
    nodes: [
      { name: 'list', tool: spyTool('find', { run: () => ({ año: 2026 }) }) },
      { name: 'saved', tool, input },
    ],
  });

test.each([
  '{list.*.id}',
  'Ids: {list[0].id}',
  '{ list.id }',
  '{list.}',
  '{list.first name}',
  '{list | json}',
  '{lst.*.id}',
  'About {list.id',
  { ids: ['{list..id}'] },
  { '{list}': 'x' },
])('the input %j cannot be filled in, and is refused', (input) => {
  expect(() => withInput(input)).toThrow(/nodes\[1\]\.input.*(cannot be filled in|cannot stand in)/);
});

test.each([
  ['{list.año}', '2026'],
  ['{{list.*.id}}', '{list.*.id}'],
  ['{"list": {list.año} }', '{"list": 2026 }'],
  ['query { list { id } } {2,3}', 'query { list { id } } {2,3}'],
])('the input %j is sent as %j', async (input, sent) => {
  const save = spyTool('save');
  await withInput(input, save).run('Go.');
  expect(save.received).toEqual([sent]);
});
