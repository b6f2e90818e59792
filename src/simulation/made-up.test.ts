import { expect, test } from 'vitest';
import { agentThatCalls, ID_INPUT, rehearse, spyTool } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { answer, lastMessage, modelServer, sendJson } from '../../test/servers.ts';

async function setUp(script, settings = { output: ID_INPUT }) {
  const { model, bodies } = await modelServer(script);
  const order = spyTool('order', {
    ...settings,
    simulation: { type: 'model', model, instructions: 'Ids start with A.' },
  });
  return {
    order,
    bodies,
    agent: agentThatCalls(
      [order],
      [
        ['order', 'first'],
        ['order', 'second'],
      ],
    ),
  };
}

test('a model makes up answers that fit the output schema, knowing those of the same attempt alone', async () => {
  const { agent, order, bodies } = await setUp([answer('{"id": 1}'), answer('{"id": "A-1"}')]);
  const { toolsUsed } = await rehearse(agent, { repeat: 2, concurrency: 1 });
  expect(toolsUsed).toMatchObject(Array(2).fill({ output: { id: 'A-1' }, simulated: true }));
  expect(bodies[0].messages[0].content).toMatch(/"order".*The order tool.*Ids start with A/s);
  expect(bodies.slice(2, 4).map(lastMessage)).toEqual([
    'Earlier calls:\norder first gave {"id":"A-1"}\n\nInput: second',
    'Input: first',
  ]);
  expect(order.received).toEqual([]);
});

test('without an output schema, text stays text', async () => {
  expect((await rehearse((await setUp([answer('0042')], {})).agent)).toolsUsed[0].output).toBe('0042');
});

test.each([
  ['is down', (response) => sendJson(response, {}, 401), 'HTTP 401'],
  ['never fits the schema', answer('No idea.'), 'no fitting answer'],
])(
  'a model that %s makes the attempt errored, and the real tool is not called',
  async (_name, reply, error) => {
    const { agent, order } = await setUp([reply]);
    expect(await rehearse(agent)).toMatchObject({ status: 'errored', error: expect.stringContaining(error) });
    expect(order.received).toEqual([]);
  },
);

test('in a project it is named, and a typo is refused', async () => {
  const project = (model) => ({
    models: {
      main: { provider: 'scripted', replies: ['<calculator>1</calculator>', 'ok'] },
      faker: { provider: 'scripted', replies: ['many'] },
    },
    builtins: { calculator: { simulation: { type: 'model', model } } },
    agents: { a: { model: 'main', tools: ['calculator'] } },
    evaluations: { e: { agent: 'a', scenarios: [{ name: 'one', steps: [{ say: 'Go.' }] }] } },
  });
  const run = (model) => folderWith({ 'ensayo.yaml': project(model) }).ensayo(['eval']);
  expect((await run('faker')).stdout).toContain('calculator "1" → "many"');
  expect((await run('fakr')).stderr).toContain('Did you mean "faker"');
});
