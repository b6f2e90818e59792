import { createOpenAI } from '@ai-sdk/openai';
import { expect, test } from 'vitest';
import { ID_INPUT, spyTool } from '../../../test/agents.ts';
import { answer, call } from '../../../test/servers.ts';
import { chatCompletions } from '../../../test/wire/chat-completions.ts';
import { KEY, wireServer } from '../../../test/wire/providers.ts';
import { aiSdkModel, createAgent } from '../../index.ts';

test("createAgent takes an AI SDK model as it is, and hides its key in a tool's output", async () => {
  const { baseUrl } = await wireServer(chatCompletions, [call('echo', 'x'), answer('ok')]);
  const model = createOpenAI({ baseURL: baseUrl, apiKey: KEY }).chat('test');
  const agent = createAgent({ model, tools: [spyTool('echo', { run: () => KEY })], protocol: 'native' });
  expect(await agent.run('Go.')).toMatchObject({ output: 'ok', toolsUsed: [{ output: '[secret]' }] });
});

test("hands providerOptions on to the model's SDK", async () => {
  const { baseUrl, asked } = await wireServer(chatCompletions, [answer('ok')]);
  const given = createOpenAI({ baseURL: baseUrl, apiKey: KEY }).chat('test');
  const model = aiSdkModel(given, { providerOptions: { openai: { user: 'shop' } } });
  await createAgent({ model, tools: ['calculator'] }).run('Go.');
  expect(asked[0].settings).toEqual({ user: 'shop' });
});

/** A scripted model in version 2 of the SDK's contract, which calls `order` and then answers. */
function version2(finishReason = 'stop') {
  const usage = { inputTokens: 3, outputTokens: 2, totalTokens: 5 };
  const order = { type: 'tool-call', toolCallId: 'a', toolName: 'order', input: '{"id":"A-1"}' };
  const partFor = (prompt, text) => (prompt.at(-1).role === 'tool' ? text : order);
  return {
    specificationVersion: 'v2',
    provider: 'scripted',
    modelId: 'old',
    doGenerate: async ({ prompt }) => ({
      content: [partFor(prompt, { type: 'text', text: 'ok' })],
      finishReason,
      usage,
    }),
    doStream: async ({ prompt }) => ({
      stream: ReadableStream.from([
        partFor(prompt, { type: 'text-delta', id: '0', delta: 'ok' }),
        { type: 'finish', finishReason, usage },
      ]),
    }),
  };
}

const agentOn = (model, settings) =>
  createAgent({ model, tools: [spyTool('order', { input: ID_INPUT })], protocol: 'native', ...settings });

test.each([false, true])('takes a model of version 2 (disableStreaming: %s)', async (disableStreaming) => {
  expect(await agentOn(version2(), { disableStreaming }).run('Go.')).toMatchObject({
    output: 'ok',
    toolsUsed: [{ input: { id: 'A-1' } }],
    usage: { inputTokens: 6, outputTokens: 4 },
  });
});

test('a stream of version 2 that finishes for no known reason has no end', async () => {
  await expect(agentOn(aiSdkModel(version2('unknown'), { maxRetries: 0 })).run('Go.')).rejects.toThrow(
    'no end',
  );
});

test('a model that heeds no signal is still stopped, and still timed', async () => {
  const controller = new AbortController();
  const deaf = (onAsked) => ({ ...version2(), doStream: () => new Promise(onAsked) });
  const stopped = await agentOn(deaf(() => controller.abort())).run('Go.', { signal: controller.signal });
  expect(stopped.status).toBe('aborted');
  const timed = aiSdkModel(
    deaf(() => {}),
    { timeoutMs: 20, maxRetries: 0 },
  );
  await expect(agentOn(timed).run('Go.')).rejects.toThrow('"timeoutMs"');
});

test('a model of another version is refused by name', () => {
  expect(() => agentOn({ ...version2(), specificationVersion: 'v1' })).toThrow(/model: .*v2 or v3/);
});
