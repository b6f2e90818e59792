import { createOpenAI } from '@ai-sdk/openai';
import { AIMessage } from '@langchain/core/messages';
import { DynamicTool, tool as langChainTool } from '@langchain/core/tools';
import { convertToOpenAITool } from '@langchain/core/utils/function_calling';
import { generateText, jsonSchema, stepCountIs, tool } from 'ai';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import * as z3 from 'zod/v3';
import { agentThatCalls, ID_INPUT, rehearse, spyTool } from '../../test/agents.ts';
import { modelServer, sendJson } from '../../test/servers.ts';
import { fromAiSdkTools, fromLangChainTools, toAiSdkTools, toLangChainTools } from '../index.ts';

const PRETEND = { simulation: { type: 'fixed', json: { status: 'pretend' } } };

const LIBRARIES = {
  'AI SDK': (inputSchema, execute, settings) =>
    fromAiSdkTools(
      {
        refund: tool({
          description: 'Refund.',
          inputSchema: 'parse' in inputSchema ? inputSchema : jsonSchema(inputSchema),
          execute,
        }),
      },
      settings,
    ),
  LangChain: (schema, run, settings) =>
    fromLangChainTools([langChainTool(run, { name: 'refund', description: 'Refund.', schema })], settings),
};

describe.each(Object.entries(LIBRARIES))('from %s', (_name, convert) => {
  test.each([
    ['Zod 4', z],
    ['Zod 3', z3],
  ])('a %s schema is checked, and its defaults and transforms apply once', async (_version, zod) => {
    const schema = zod.object({
      id: zod.string().transform((id) => `#${id}`),
      euros: zod.number().default(5),
    });
    const [refund] = await convert(schema, (input) => input);
    expect(refund).toMatchObject({ name: 'refund', description: 'Refund.' });
    expect(await refund.run({ id: 'A-1' })).toEqual({ id: '#A-1', euros: 5 });
    await expect(refund.run({ id: 1 })).rejects.toThrow(/is not valid: "id"/);
  });

  test('a simulated version answers in a rehearsal, and the real tool in live use', async () => {
    const received = [];
    const tools = await convert(structuredClone(ID_INPUT), (input) => received.push(input), {
      refund: PRETEND,
    });
    const agent = agentThatCalls(tools, [['refund', { id: 'A-1' }]]);
    expect([(await rehearse(agent)).toolsUsed[0].output, received]).toEqual([{ status: 'pretend' }, []]);
    await agent.run('Go.');
    expect(received).toEqual([{ id: 'A-1' }]);
  });

  test('settings for a misspelt tool, or misspelt settings, are refused', async () => {
    await expect(convert(z.object({}), () => '', { refnud: PRETEND })).rejects.toThrow(
      /Did you mean "refund"/,
    );
    await expect(convert(z.object({}), () => '', { refund: { simulaton: {} } })).rejects.toThrow(
      /Unknown key/,
    );
  });
});

test("an AI SDK tool's approval and last result carry over; one that cannot run is refused", async () => {
  const inputSchema = z.object({});
  async function* execute() {
    yield* ['working', 'done'];
  }
  const [slow] = await fromAiSdkTools({ slow: tool({ inputSchema, execute, needsApproval: () => false }) });
  expect(await slow.run({})).toBe('done');
  expect((await agentThatCalls([slow], [['slow', {}]]).run('Go.')).status).toBe('awaiting_approval');
  expect((await toAiSdkTools([slow])).slow.needsApproval).toBe(true);
  await expect(toLangChainTools([slow])).rejects.toThrow(/needs approval/);
  await expect(fromAiSdkTools({ ask: tool({ inputSchema }) })).rejects.toThrow(/ask: This has no "execute"/);
});

describe('an AI SDK tool with toModelOutput', () => {
  async function callThrough(toModelOutput) {
    const execute = () => ({ name: 'Ana', card: '4111 1111' });
    const tools = await fromAiSdkTools({
      find: tool({ inputSchema: z.object({ id: z.string() }), execute, toModelOutput }),
    });
    const result = await agentThatCalls(tools, [['find', { id: 'A-1' }]]).run('Go.');
    expect(JSON.stringify(result.history)).not.toContain('4111');
    return result.toolsUsed[0];
  }

  test('shows the model only what that makes of its result', async () => {
    const call = await callThrough(({ input, output }) => ({
      type: 'json',
      value: { ...input, name: output.name },
    }));
    expect(call.output).toEqual({ id: 'A-1', name: 'Ana' });
  });

  const picture = { type: 'image-data', data: 'AAAA', mediaType: 'image/png' };
  test.each([
    [{ type: 'text', value: 'Ana' }, { output: 'Ana' }],
    [
      { type: 'content', value: [{ type: 'text', text: 'Ana' }, picture] },
      { output: 'Ana\n[image-data: not shown]' },
    ],
    [
      { type: 'error-json', value: { code: 7 } },
      { ok: false, error: '{"code":7}' },
    ],
    [
      { type: 'execution-denied', reason: 'Not yours.' },
      { ok: false, error: 'Not yours.' },
    ],
  ])('that gives %j', async (shown, call) => {
    expect(await callThrough(() => shown)).toMatchObject(call);
  });
});

test('a LangChain tool that takes text takes text, there and back', async () => {
  const shout = new DynamicTool({
    name: 'shout',
    description: 'Shout.',
    func: async (text) => text.toUpperCase(),
  });
  const tools = await fromLangChainTools([shout]);
  expect(await tools[0].run('hi')).toBe('HI');
  expect(await (await toLangChainTools(tools))[0].invoke('ho')).toBe('HO');
});

test("an AI SDK agent runs on a rehearsal's tools", async () => {
  const [refund, echo] = [spyTool('refund', { input: ID_INPUT, ...PRETEND }), spyTool('echo')];
  const tool_calls = [
    ['refund', { id: 'A-1' }],
    ['echo', { input: 'hi' }],
    ['refund', {}],
  ].map(([name, input], index) => ({
    id: `id_${index}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
  const replying = (message) => (response) =>
    sendJson(response, {
      choices: [{ index: 0, message, finish_reason: message.content ? 'stop' : 'tool_calls' }],
    });
  const { baseUrl, bodies } = await modelServer([{ tool_calls }, { content: 'Done.' }].map(replying));
  const model = createOpenAI({ baseURL: baseUrl, apiKey: 'none' }).chat('test');
  const respond = async ({ messages, tools }) =>
    generateText({ model, messages, tools: await toAiSdkTools(tools), stopWhen: stepCountIs(3) });
  expect(await rehearse({ tools: [refund, echo], respond })).toMatchObject({
    output: 'Done.',
    toolsUsed: [{ simulated: true, ok: true }, { input: 'hi' }, { ok: false }],
  });
  expect(bodies[0].tools[0].function).toMatchObject({ name: 'refund', parameters: ID_INPUT });
  expect(bodies[1].messages.slice(-3).map(({ content }) => content)).toEqual([
    '{"status":"pretend"}',
    'real echo',
    expect.stringMatching(/"id" is required/),
  ]);
  expect(refund.received).toEqual([]);
});

test("LangChain's tool calls run on a rehearsal's tools", async () => {
  const refund = spyTool('refund', { input: ID_INPUT, ...PRETEND });
  const reply = new AIMessage({
    tool_calls: [{ type: 'tool_call', id: 'a', name: 'refund', args: { id: 'A-1' } }],
  });
  const respond = async ({ tools }) => {
    const [converted] = await toLangChainTools(tools);
    expect(convertToOpenAITool(converted).function.parameters).toEqual(ID_INPUT);
    return (await converted.invoke(reply.tool_calls[0])).content;
  };
  expect(await rehearse({ tools: [refund], respond })).toMatchObject({
    output: '{"status":"pretend"}',
    toolsUsed: [{ input: { id: 'A-1' }, simulated: true }],
  });
  expect(refund.received).toEqual([]);
});
