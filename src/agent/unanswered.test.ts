import { describe, expect, test } from 'vitest';
import { agentThatCalls, ID_INPUT, rehearse, spyTool } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import {
  answer,
  call,
  closedUrl,
  httpServer,
  lastMessage,
  modelServer,
  sendJson,
  sendText,
  startStream,
} from '../../test/servers.ts';
import { createAgent, createFlow, createOutsideAgent, defineTool } from '../index.ts';

const never = () => new Promise(() => {});
const UNKNOWN = /effect is unknown/;
const post = (url, settings) =>
  defineTool({ name: 'refund', type: 'http', method: 'POST', url, input: ID_INPUT, ...settings });

describe.each(['xml', 'native'])('after a step with no answer, on the %s protocol', (protocol) => {
  async function setUp(script, tools = [spyTool('refund')], settings = {}) {
    const { model, bodies } = await modelServer([...script, answer('Hello.')]);
    const agent = createAgent({ model, tools, protocol, ...settings });

    /** Sends a second request, which has to arrive alone, and gives the turn before it. */
    async function turnBeforeNext({ history }) {
      await agent.run('Say hello.', { history: JSON.parse(JSON.stringify(history)) });
      const [before, closing, next] = bodies.at(-1).messages.slice(-3);
      expect([before.role === 'assistant', closing.role, next]).toEqual([
        false,
        'assistant',
        { role: 'user', content: 'Say hello.' },
      ]);
      expect(closing.content).toContain('withdrawn');
      return closing.content;
    }
    return { agent, bodies, turnBeforeNext };
  }

  test('a stopped request is withdrawn, and the words that were shown stay', async () => {
    const opening = protocol === 'xml' ? '<final_answer>' : '';
    const { agent, turnBeforeNext } = await setUp([
      (response) => sendText(startStream(response), `${opening}I am about to`),
    ]);
    const stopper = new AbortController();
    const events = [];
    for await (const event of agent.stream('Refund A-1.', { signal: stopper.signal })) {
      events.push(event);
      stopper.abort();
    }
    expect(events).toMatchObject([
      { type: 'text', text: 'I am about to' },
      { result: { status: 'aborted', output: '', partialOutput: 'I am about to' } },
    ]);
    expect(await turnBeforeNext(events[1].result)).toMatch(/^I am about to\n\n\[The user stopped/);
  });

  test.each([
    ['failed', call('nothing', 'x'), { handleParseErrors: false }],
    ['max_iterations', call('refund', 'A-1'), { maxIterations: 1 }],
    ['awaiting_approval', call('erase', 'A-1'), {}],
  ])('so is one that ends as %s', async (status, reply, settings) => {
    const tools = [spyTool('refund'), spyTool('erase', { approval: true })];
    const { agent, turnBeforeNext } = await setUp([reply], tools, settings);
    const result = await agent.run('Refund A-1.');
    expect(result.status).toBe(status);
    await turnBeforeNext(result);
  });

  test('the error of a lost model has a history that tells of the calls made', async () => {
    const fails = (response) => sendJson(response, { error: { message: 'No.' } }, 400);
    const { agent, turnBeforeNext } = await setUp([call('refund', 'A-1'), fails]);
    const error = await agent.run('Refund A-1.').catch((thrown) => thrown);
    expect(await turnBeforeNext(error)).toContain('refund A-1 (result: succeeded)');
  });

  test('a POST that is stopped on its way has an unknown effect', async () => {
    const stopper = new AbortController();
    const api = await httpServer(() => stopper.abort());
    const { agent, bodies, turnBeforeNext } = await setUp([call('refund', { id: 'A-1' })], [post(api.url)]);
    const result = await agent.run('Refund A-1.', { signal: stopper.signal });
    expect(result.toolsUsed).toMatchObject([{ ok: false, effectUnknown: true }]);
    await turnBeforeNext(result);
    expect(bodies.at(-1).messages.at(-3).content).toMatch(UNKNOWN);
  });

  test.each([
    [
      'flow',
      (tools) => createFlow({ nodes: tools.map((tool) => ({ name: tool.name, tool, input: 'A-1' })) }),
    ],
    [
      'nested agent',
      (tools) => {
        const agent = agentThatCalls(
          tools,
          tools.map(({ name }) => [name, 'A-1']),
        );
        return agentThatCalls([defineTool({ name: 'helper', agent })], ['helper'], { protocol });
      },
    ],
    [
      'outside agent',
      (tools) =>
        createOutsideAgent({
          tools,
          respond: ({ tools: lent }) => lent.note.run('A-1').then(() => lent.pay.run('A-1')),
        }),
    ],
  ])('the calls of a stopped %s are told', async (_kind, make) => {
    const stopper = new AbortController();
    const stopped = make([spyTool('note'), spyTool('pay', { run: () => never(stopper.abort()) })]);
    const { turnBeforeNext } = await setUp([]);
    expect(await turnBeforeNext(await stopped.run('Pay.', { signal: stopper.signal }))).toMatch(
      /note A-1 \(result: succeeded\)\npay A-1 \(result: unknown/,
    );
  });
});

test('in "ensayo chat", a request that was left waiting for approval is withdrawn', async () => {
  const { baseUrl, bodies } = await modelServer([call('refund', { id: 'A-1' }), answer('Hello.')]);
  const refund = { type: 'http', method: 'POST', url: await closedUrl(), input: ID_INPUT, approval: true };
  const { ensayo } = folderWith({
    'ensayo.yaml': {
      models: { main: { provider: 'openai-compatible', baseUrl, model: 'test' } },
      tools: { refund },
      agents: { support: { model: 'main', tools: ['refund'] } },
    },
  });
  await ensayo(['chat', 'support'], { input: 'Refund A-1.\nSay hello.\n' });
  expect(bodies[1].messages.slice(-2)).toEqual([
    { role: 'assistant', content: expect.stringMatching(/needs approval.*withdrawn/) },
    { role: 'user', content: 'Say hello.' },
  ]);
});

describe('the effect of a call that fails', () => {
  async function isUnknown(tool, input = { id: 'A-1' }) {
    const { model, bodies } = await modelServer([call(tool.name, input), answer('ok')]);
    const [made] = (await createAgent({ model, tools: [tool] }).run('Go.')).toolsUsed;
    expect([made.ok, UNKNOWN.test(lastMessage(bodies[1]))]).toEqual([false, made.effectUnknown === true]);
    return made.effectUnknown === true;
  }

  const hangsUp = (_request, response) => response.destroy();

  test.each([
    ['hangs up', hangsUp, true],
    ['breaks off in its body', (_request, response) => response.write('{', () => response.destroy()), true],
    ['answers 504', (_request, response) => sendJson(response, {}, 504), true],
    ['answers 404', (_request, response) => sendJson(response, {}, 404), false],
  ])('when the API %s', async (_how, respond, unknown) => {
    expect(await isUnknown(post((await httpServer(respond)).url))).toBe(unknown);
  });

  test('is known when nothing was sent', async () => {
    expect(await isUnknown(post(await closedUrl()))).toBe(false);
  });

  test("is unknown when a function's own request loses its connection", async () => {
    const fetching = (url) => spyTool('pay', { run: () => fetch(url, { method: 'POST' }) });
    expect(await isUnknown(fetching((await httpServer(hangsUp)).url), 'x')).toBe(true);
    expect(await isUnknown(fetching(await closedUrl()), 'x')).toBe(false);
  });

  test.each([false, true])('after a timeout, live and rehearsed (read-only: %s)', async (readOnly) => {
    const simulation = { type: 'rules', rules: [{ text: 'Late.', delayMs: 60_000 }] };
    const slow = spyTool('slow', { readOnly, timeoutMs: 5, run: never, simulation });
    expect(await isUnknown(slow, 'x')).toBe(!readOnly);
    const { toolsUsed } = await rehearse(agentThatCalls([slow], ['slow']));
    expect(UNKNOWN.test(toolsUsed[0].error)).toBe(!readOnly);
  });

  test.each([false, true])('when a nested flow fails after a call (read-only: %s)', async (readOnly) => {
    const broken = spyTool('broken', { run: () => Promise.reject(new Error('No.')) });
    const nodes = [spyTool('first', { readOnly }), broken].map((tool) => ({ name: tool.name, tool }));
    expect(await isUnknown(defineTool({ name: 'helper', agent: createFlow({ nodes }) }), 'x')).toBe(
      !readOnly,
    );
  });
});
