import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OlderHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import OpenAI from 'openai';
import { describe, expect, onTestFinished, test } from 'vitest';
import { apiAt, shopOn, stepThat, TOKEN } from '../../../../test/live.ts';
import { storesFor } from '../../../../test/server.ts';
import { answer, call, sendJson } from '../../../../test/servers.ts';

const stores = await storesFor('the chat-completions route and the gateway');

const INFO = { name: 'test', version: '1' };
const ASK = { model: 'support', messages: [{ role: 'user', content: 'Refund A-1' }] };
const GENERATIONS = {
  newer: () => [new Client(INFO, { versionNegotiation: { mode: 'auto' } }), StreamableHTTPClientTransport],
  older: () => [new OlderClient(INFO), OlderHttp],
};

describe.each(stores)('$name', (store) => {
  const site = store.shared();
  const openAi = ({ key }) => new OpenAI({ baseURL: `${site().url}/v1`, apiKey: key });

  async function gateway({ headers }, path, generation = 'newer') {
    const [client, Transport] = GENERATIONS[generation]();
    onTestFinished(() => client.close());
    await client.connect(
      new Transport(new URL(`${site().url}/api/v1/mcp/${path}`), { requestInit: { headers } }),
    );
    return {
      names: async () => (await client.listTools()).tools.map(({ name }) => name),
      call: (name) => client.callTool({ name, arguments: { id: 'A-1' } }),
    };
  }

  test("OpenAI's client lists the agents and asks one, which calls the real tool", async () => {
    const { member, api, model } = await shopOn(site());
    const client = openAi(member);
    expect((await client.models.list()).data).toMatchObject([{ id: 'support', object: 'model' }]);
    const completion = await client.chat.completions.create({
      model: 'support',
      temperature: 0.2,
      messages: [
        { role: 'user', content: 'Hello' },
        { role: 'assistant', content: 'Yes?' },
        { role: 'developer', content: 'Be brief.' },
        { role: 'user', content: [{ type: 'text', text: 'Refund A-1' }] },
      ],
    });
    expect(completion).toMatchObject({
      choices: [{ message: { content: 'Saw {"status":"refunded"}' }, finish_reason: 'stop' }],
      usage: { prompt_tokens: 20, completion_tokens: 10, total_tokens: 30 },
    });
    expect(model.bodies[0].messages.map(({ content }) => content)).toEqual([
      expect.stringMatching(/Be brief\.$/),
      'Hello',
      'Yes?',
      'Refund A-1',
    ]);
    expect(api.requests).toHaveLength(1);
  });

  test('a stream holds the final answer and nothing that was taken back', async () => {
    const script = [
      { content: '<final_answer>A draft that is cut', finish: 'length' },
      answer(`Not ${TOKEN}.`),
    ];
    const { member } = await shopOn(site(), { script });
    const stream = openAi(member).chat.completions.stream({
      ...ASK,
      stream_options: { include_usage: true },
    });
    expect(await stream.finalChatCompletion()).toMatchObject({
      choices: [{ message: { content: 'Not [secret].' }, finish_reason: 'stop' }],
      usage: { total_tokens: 30 },
    });
  });

  test('the client shows why a request is refused', async () => {
    const { member, model } = await shopOn(site());
    const image = { role: 'user', content: [{ type: 'image_url', image_url: { url: 'data:,' } }] };
    const refusals = [
      [{ model: 'nobody' }, 404, 'no agent "nobody"'],
      [{ n: 2 }, 422, 'one answer'],
      [{ tool_choice: 'required' }, 422, 'its own tools'],
      [{ messages: [image] }, 422, 'text alone'],
      [{ messages: [{ role: 'system', content: 'Hi' }] }, 422, 'End with a message'],
    ];
    for (const [change, status, words] of refusals)
      await expect(openAi(member).chat.completions.create({ ...ASK, ...change })).rejects.toMatchObject({
        status,
        message: expect.stringContaining(words),
      });
    await expect(openAi({ key: 'wrong' }).models.list()).rejects.toThrow('This API key is not known');
    expect(model.requests).toEqual([]);
  });

  test('the client does not retry a step that has failed or paused', async () => {
    const modelFails = (response) => sendJson(response, { error: { message: 'No.' } }, 400);
    const failing = await shopOn(site(), { script: [call('refund', { id: 'A-1' }), modelFails] });
    await expect(openAi(failing.member).chat.completions.create(ASK)).rejects.toMatchObject({
      status: 502,
      code: 'model_unreachable',
    });
    expect(failing.model.requests).toHaveLength(2);

    const { member } = await shopOn(site(), { refund: { approval: true } });
    const { chat } = openAi(member);
    await expect(chat.completions.create(ASK)).rejects.toMatchObject({
      status: 409,
      code: 'awaiting_approval',
    });
    await expect(chat.completions.stream(ASK).finalContent()).rejects.toThrow('"refund" needs approval');
    const { items } = (await member.get('/approvals')).body;
    expect(items).toHaveLength(2);
    await member.post(`/approvals/${items[0].id}/approve`);
    await stepThat(member, items[0].stepId, { status: 'answered', source: 'api' });
  });

  test.each(Object.keys(GENERATIONS))(
    'the live gateway serves the %s client what its key may use',
    async (generation) => {
      const { admin, member, api } = await shopOn(site());
      await admin.define({ tools: { guarded: apiAt(api.url, { approval: true }), closed: apiAt(api.url) } });
      await admin.put('/tools/closed/shares', { organisation: 'none' });
      const live = await gateway(member, 'live', generation);
      expect(await live.names()).not.toContain('closed');
      expect((await live.call('refund')).structuredContent).toEqual({ status: 'refunded' });
      expect(await live.call('guarded')).toMatchObject({ isError: true });
      await expect(live.call('closed')).rejects.toThrow('no tool "closed"');
      expect(api.requests).toHaveLength(1);
    },
  );

  test("a rehearsal's gateway lets simulated versions answer, with a state for each attempt", async () => {
    const { admin, builder, member, api } = await shopOn(site());
    const rules = [{ text: 'first', maxTimes: 1 }, { text: 'later' }];
    const evaluation = {
      agent: 'support',
      simulations: { refund: { type: 'rules', rules } },
      scenarios: [{ name: 'a', steps: [{ say: 'Hi' }] }],
    };
    await admin.define({ tools: { used: apiAt(api.url) }, evaluations: { refunds: evaluation } });
    await admin.put('/tools/used/shares', { organisation: 'use' });
    const plain = await gateway({ headers: { ...builder.headers, 'ensayo-rehearsal': '1' } }, 'rehearsal');
    expect(await plain.call('refund')).toMatchObject({
      structuredContent: { status: 'pretended' },
      _meta: { 'ensayo/simulated': true },
    });
    expect(await plain.names()).not.toContain('used');
    const texts = [];
    for (const attempt of ['a', 'a', 'b']) {
      const rehearsal = await gateway(builder, `rehearsal?evaluation=refunds&attempt=${attempt}`);
      texts.push((await rehearsal.call('refund')).content[0].text);
    }
    expect(texts).toEqual(['first', 'later', 'first']);
    const list = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
    expect((await builder.post('/mcp/rehearsal?strict=true', list)).body.code).toBe('strict_refusal');
    expect((await member.post('/mcp/rehearsal', list)).status).toBe(403);
    expect(api.requests).toEqual([]);
  });

  test("in a rehearsal's gateway, a stand-in that is the real tool fails its own calls and no others", async () => {
    const { admin, api } = await shopOn(site());
    const [url, simulation] = [`${api.url}/pay`, { type: 'tool', tool: 'staging' }];
    const staging = (address) => apiAt(address, { simulation: undefined });
    await admin.define({
      tools: { staging: staging(`${api.url}/staging`), pay: apiAt(url, { simulation }) },
    });
    await admin.define({ tools: { staging: staging(url) } });
    const rehearsal = await gateway(admin, 'rehearsal');
    expect(await rehearsal.call('refund')).toMatchObject({ structuredContent: { status: 'pretended' } });
    expect(await rehearsal.call('pay')).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('makes the same call') }],
    });
    expect(api.requests).toEqual([]);
  });
});
