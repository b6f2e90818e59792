import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentThatCalls, ID_INPUT, oneStep, rehearse, spyTool, xmlCall } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { answer, call, calls, modelServer, sendText, startStream } from '../../test/servers.ts';
import { createAgent, createFlow, defineTool, evaluate, requestAt, scriptedModel } from '../index.ts';

const refund = () => spyTool('refund', { input: ID_INPUT });
const transcribed = (agent, settings) => rehearse(agent, { transcripts: true, ...settings });
const checking = (...checks) => ({ scenarios: [oneStep(...checks)] });
const saying = (...replies) => scriptedModel({ replies });
const sentIn = (transcript) =>
  transcript.exchanges.map((_, index) => requestAt(transcript, index).messages.map(({ content }) => content));

describe.each(['xml', 'native'])('%s protocol', (protocol) => {
  test('a transcript holds what the provider received, and what it replied', async () => {
    const thinking = { content: 'Done.', reasoning_content: 'All is well.' };
    const server = await modelServer([call('refund', { order: 7 }), call('refund', { id: 'A-1' }), thinking]);
    const { transcript } = await transcribed(
      createAgent({ model: server.model, tools: [refund()], protocol }),
    );
    expect(sentIn(transcript)).toEqual(
      server.bodies.map(({ messages }) => messages.map(({ content }) => content ?? '')),
    );
    expect(requestAt(transcript, 2).tools).toEqual(server.bodies[2].tools?.map((tool) => tool.function));
    expect(transcript.setups).toHaveLength(1);
    expect(transcript.exchanges).toMatchObject([
      {
        rejection: {
          reason: expect.stringContaining('no argument "order"'),
          calls: [{ tool: 'refund', input: { order: 7 } }],
        },
      },
      { rejection: undefined },
      { reply: { text: 'Done.', thought: 'All is well.' } },
    ]);
  });

  test('a failed check names the rejected calls of its tool', async () => {
    const { model } = await modelServer([call('Refund', { order: 7 })]);
    const agent = createAgent({ model, tools: [refund()], protocol });
    const { checks, rejected } = await rehearse(agent, checking({ called: 'refund' }, { order: ['refund'] }));
    const cause =
      '15 calls to "refund" were rejected. The model wrote {"order":7}. The input of "refund" is not';
    expect(checks[0].reason).toContain(`Expected "refund" to be called, but ${cause}`);
    expect(checks[1].reason).toContain(`Expected refund, but ${cause}`);
    expect(rejected).toMatchObject([{ tool: 'refund', input: { order: 7 }, times: 15, exchange: 0 }]);
  });

  test('a good call that is rejected with a bad one is named too', async () => {
    const { model } = await modelServer([calls(['refund', { id: 'A-1' }], ['mail', 'Hi']), answer('Done.')]);
    const agent = createAgent({ model, tools: [refund()], protocol });
    const { checks } = await rehearse(agent, checking({ called: 'refund' }, { notCalled: 'refund' }));
    expect(checks).toMatchObject([
      { passed: false, reason: expect.stringMatching(/1 call to "refund" was rejected.*no tool "mail"/) },
      { passed: true },
    ]);
  });
});

test.each([
  ['a misspelt tool', xmlCall('refnud'), /but 1 call was rejected.*no tool "refnud"/],
  [
    'a reply that is cut off',
    { content: '<tool>refund</tool><tool_input>{"id', finish: 'length' },
    /1 reply was rejected.*cut off/,
  ],
])('a failed check tells of %s', async (_name, reply, reason) => {
  const { model } = await modelServer([reply, answer('Done.')]);
  const { checks } = await rehearse(
    createAgent({ model, tools: [refund()] }),
    checking({ called: 'refund' }),
  );
  expect(checks[0].reason).toMatch(reason);
});

test('a step that only had rejections says so, with no check of its own', async () => {
  const { model } = await modelServer([call('refund', {})]);
  const { checks } = await rehearse(createAgent({ model, tools: [refund()], maxIterations: 2 }));
  expect(checks.at(-1).reason).toMatch(/^Expected an answer.*2 calls were rejected.*"id" is required/);
});

test('every model that an attempt asks is in its transcript, with its part', async () => {
  const lookUp = spyTool('look_up', { simulation: { type: 'model', model: saying('Found.') } });
  const billing = defineTool({ name: 'billing', agent: agentThatCalls([lookUp], ['look_up']) });
  const { transcript } = await transcribed(
    createFlow({ nodes: [{ name: 'front', agent: agentThatCalls([billing], ['billing']) }] }),
    {
      scenarios: [{ name: 'one', user: { goal: 'A refund.' }, expect: [{ judge: 'It is kind.' }] }],
      userModel: saying('Hello. [DONE]'),
      judgeModel: saying('{"reason": "It is.", "passed": true}'),
    },
  );
  expect(transcript.exchanges.map(({ asker, step }) => ({ ...asker, step }))).toEqual([
    { role: 'user' },
    { role: 'agent', node: 'front', step: 1 },
    { role: 'agent', tool: 'billing', step: 1 },
    { role: 'simulation', tool: 'look_up', step: 1 },
    { role: 'agent', tool: 'billing', step: 1 },
    { role: 'agent', node: 'front', step: 1 },
    { role: 'judge', step: 1 },
  ]);
});

test('a request that fails is kept, with what had arrived of its reply', async () => {
  const breaking = (response) => {
    startStream(response);
    sendText(response, 'Half a');
    response.end();
  };
  const { model } = await modelServer([call('refund', {}), breaking], { maxRetries: 0 });
  const { status, transcript, rejected, error } = await transcribed(
    createAgent({ model, tools: [refund()] }),
  );
  expect([status, rejected.length]).toEqual(['errored', 1]);
  expect(transcript.exchanges[1]).toMatchObject({ error, reply: { text: 'Half a' } });
  expect(sentIn(transcript)[1].at(-1)).toContain('"id" is required');
});

test('a replay has the transcript of its recording, and keeps a request that it misses', async () => {
  const file = join(folderWith().folder, 'replies.jsonl');
  const { model } = await modelServer([call('refund', { id: 'A-1' }), answer('Done.')]);
  const agent = createAgent({ model, tools: [refund()] });
  const { transcript } = await transcribed(agent, { record: file });
  expect((await transcribed(agent, { replay: file })).transcript).toEqual(transcript);
  const changed = createAgent({ model, tools: [refund()], instructions: 'Be brief.' });
  const missed = (await transcribed(changed, { replay: file })).transcript;
  expect(missed.exchanges).toMatchObject([{ error: expect.stringContaining('not in the replay file') }]);
  expect(sentIn(missed)[0][0]).toContain('Be brief.');
});

describe('a transcript twice as long is about twice as large', () => {
  const WORDS = 'many words '.repeat(50);
  const sizeOf = async (agent, settings) =>
    JSON.stringify((await transcribed(agent, settings)).transcript).length;

  test.each([
    ['the built-in prompt', undefined],
    ['a template', '{tools}\n{chat_history}\n{input}\n{agent_scratchpad}\nGo on.'],
  ])('in iterations, with %s', async (_name, prompt) => {
    const tools = [spyTool('read', { run: () => WORDS })];
    const after = (length) =>
      sizeOf(agentThatCalls(tools, Array(length).fill('read'), { prompt, maxIterations: 99 }));
    expect((await after(80)) / (await after(40))).toBeLessThan(2.1);
  });

  test('in steps, each with rubrics of its own', async () => {
    const judgeModel = saying('{"reason": "It is.", "passed": true}');
    const { model } = await modelServer([answer('Done.')]);
    const step = (_, index) => ({ say: WORDS, expect: [{ judge: `A ${index}` }, { judge: `B ${index}` }] });
    const after = (length) =>
      sizeOf(createAgent({ model, tools: [refund()] }), {
        judgeModel,
        scenarios: [{ name: 'long', steps: Array.from({ length }, step) }],
      });
    expect((await after(40)) / (await after(20))).toBeLessThan(2.1);
  });
});

test('a secret is hidden in requests, replies and rejections, wherever they are cut', async () => {
  const apiKey = 'sk-planted-0123456789';
  const padded = `${'x'.repeat(175)} ${apiKey}`;
  const { model } = await modelServer(
    [call('refund', { note: padded }), call(apiKey, 'x'), { content: apiKey, reasoning_content: apiKey }],
    { apiKey },
  );
  const agent = createAgent({
    model,
    tools: [spyTool('refund', { input: ID_INPUT, description: apiKey })],
    instructions: apiKey,
  });
  const run = await evaluate({ agent, transcripts: true, ...checking({ called: 'refund' }) });
  const [
    {
      transcript,
      steps: [{ checks, rejected }],
    },
  ] = run.attempts;
  expect(JSON.stringify([checks, rejected])).not.toContain('sk-');
  expect(JSON.stringify([transcript, sentIn(transcript)])).not.toContain('sk-');
  expect(transcript.exchanges[2].reply).toMatchObject({ text: '[secret]', thought: '[secret]' });
});

test('a secret is hidden when a request shares only its first half with the last', async () => {
  const apiKey = 'sk-halved-0123456789';
  const { model } = await modelServer([answer('Done.')], { apiKey });
  const whole = `${'x'.repeat(100)} ${apiKey}`;
  const agent = createAgent({ model, tools: [refund()], prompt: '{input}\n{tools}\n{chat_history}' });
  const steps = [{ say: whole.slice(0, -5) }, { say: whole }];
  const { transcript } = await transcribed(agent, { scenarios: [{ name: 'one', steps }] });
  expect(sentIn(transcript)[1][0]).toMatch(/^x+ \[secret\]\n/);
});

test('the library leaves transcripts out unless it is asked for them', async () => {
  expect(await rehearse(agentThatCalls([refund()], []))).not.toHaveProperty('transcript');
});
