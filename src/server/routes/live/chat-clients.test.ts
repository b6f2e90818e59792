import { setTimeout as sleep } from 'node:timers/promises';
import OpenAI from 'openai';
import { describe, expect, test } from 'vitest';
import { xmlCall } from '../../../../test/agents.ts';
import { shopOn, TOKEN } from '../../../../test/live.ts';
import { storesFor } from '../../../../test/server.ts';
import { answer, call, endStream, sendEvent, sendText, startStream } from '../../../../test/servers.ts';

const stores = await storesFor('chat clients');

const user = (content) => ({ role: 'user', content });
const ASK = { model: 'support', messages: [user('Refund A-1')] };
const CLIENT_TOOLS = [{ type: 'function', function: { name: 'search_notes' } }];
const QUOTED = '\n### Chat History:\n<chat_history>\nUSER: Refund A-1\nASSISTANT: Done.\n</chat_history>';

const SIDE_REQUESTS = [
  [user(`### Task:\nGenerate 1-3 broad tags.${QUOTED}`)],
  [user(`### Task:\nYou are an autocompletion system.${QUOTED}\n<text>Refund</text>`)],
  [user(`### Task:\r\nPon un título.${QUOTED}`)],
  [user('### Task:\nGenerate a concise title summarizing the content.\n<content>Refund A-1</content>')],
  [user('### Task:\nSummarize the conversation history.\nUSER: Refund A-1')],
  [user("Your task is to reflect the speaker's likely facial expression. Refund A-1")],
  [user('You have been provided with a set of responses from various models: "Refund A-1"')],
  [user('Review the completed conversation turn.\nuser: Refund A-1')],
  [user('History:\nUSER: """Hello"""\nQuery: Refund A-1')],
  [{ role: 'system', content: 'Be brief.\nAvailable Tools: []' }, user('Query: Refund A-1')],
  [user('Analyze this conversation and provide:\n1. The detected language\nUser: Refund A-1')],
  [user('Hold on, before you continue I need you to write me a checkpoint.')],
  [user('Hold on again, update your checkpoint.')],
  [user('Provide a concise, 5-word-or-less title for the conversation.\nUser: Refund A-1')],
  [user('Refund A-1'), { role: 'assistant', content: 'Done.' }, user('Write a short title for this chat.')],
];

const REAL_TURNS = [
  '### Task:\nRefund A-1',
  `### Task:\nRespond to the user query using the context.\n<context>${QUOTED}</context>\nRefund A-1`,
  'Query: Refund A-1',
  'Refund A-1, and then write a title for this chat.',
  'Create a ticket with the title "Refund A-1".',
];

describe.each(stores)('$name', (store) => {
  const site = store.shared();
  const completions = ({ key }, defaultHeaders) =>
    new OpenAI({ baseURL: `${site().url}/v1`, apiKey: key, defaultHeaders }).chat.completions;

  /** The model goes on to `rest` only once the client has been sent some of the answer. */
  async function streamInTwoParts(start, rest, finish) {
    let goOn;
    const seen = new Promise((resolve) => {
      goOn = resolve;
    });
    async function reply(response) {
      startStream(response);
      sendText(response, start);
      await seen;
      sendText(response, rest);
      endStream(response, finish);
    }
    const shop = await shopOn(site(), { script: [reply, call('refund', { id: 'A-1' })] });
    const pieces = [];
    const stream = completions(shop.member).stream(ASK);
    stream.on('content', (piece) => {
      pieces.push(piece);
      goOn();
    });
    return { ...shop, pieces, stream };
  }

  test("the client's tools, and earlier calls to them, are left out", async () => {
    const { member, api, model } = await shopOn(site());
    const messages = [
      user('Hello'),
      { role: 'assistant', content: 'Looking.', tool_calls: [{ id: '1', ...CLIENT_TOOLS[0] }] },
      { role: 'tool', tool_call_id: '1', content: 'From search_notes' },
      { role: 'assistant', content: 'Yes?' },
      ...ASK.messages,
    ];
    await completions(member).create({ ...ASK, messages, tools: CLIENT_TOOLS, tool_choice: 'auto' });
    expect(api.requests).toHaveLength(1);
    expect(model.requests[0].body).toContain('Yes?');
    expect(model.requests[0].body).not.toMatch(/search_notes|Looking\./);
  });

  test('the answer arrives while it is written, without reasoning, markup or secrets', async () => {
    const start = `<think>Hm.</think><final_answer>It is not ${TOKEN.slice(0, 6)}`;
    const { stream, pieces } = await streamInTwoParts(start, `${TOKEN.slice(6)}.</final_answer>`);
    expect(await stream.finalContent()).toBe('It is not [secret].');
    expect(pieces.length).toBeGreaterThan(1);
  });

  test.each([
    ['is cut off', ' and', 'length'],
    ['is followed by a call', `</final_answer>${xmlCall('refund', { id: 'A-1' })}`, 'stop'],
  ])('if an answer that was begun %s, the step stops with an error', async (_how, rest, finish) => {
    const { stream, pieces, api, model } = await streamInTwoParts('<final_answer>Done', rest, finish);
    await expect(stream.finalContent()).rejects.toThrow('The answer broke off');
    expect(pieces.join('')).toMatch(/^Done( and)?$/);
    expect([api.requests.length, model.requests.length]).toEqual([0, 1]);
  });

  test.each([
    ['xml', 'I could say <final_answer>No.', { content: '</final_answer></think><final_answer>Yes.' }],
    ['native', 'Let me see.', { tool_calls: [{ index: 0, id: '1', function: { name: 'f' } }] }],
  ])('%s text that may be reasoning or a preamble is never sent', async (protocol, start, delta) => {
    async function reply(response) {
      startStream(response);
      sendText(response, start);
      // The pause outlasts the time for which any answer is held.
      await sleep(800);
      sendEvent(response, { choices: [{ delta }] });
      endStream(response);
    }
    const { builder, member } = await shopOn(site(), { script: [reply, answer('Yes.')] });
    await builder.define({ agents: { other: { model: 'main', tools: ['refund'], protocol } } });
    const stream = completions(member).stream({ ...ASK, model: 'other' });
    expect(await stream.finalContent()).toBe('Yes.');
  });

  test("a side request gets the model alone, with none of the agent's prompt", async () => {
    const content = '{"tool_calls": [{"name": "search_notes", "parameters": {}}]}';
    const { member, model } = await shopOn(site(), { script: [content] });
    for (const messages of SIDE_REQUESTS) {
      expect(await completions(member).create({ ...ASK, messages })).toMatchObject({
        choices: [{ message: { content } }],
        ensayo: { sideRequest: true },
      });
      expect(model.bodies.at(-1).messages).toEqual(messages);
      expect(model.bodies.at(-1).tools).toBeUndefined();
    }
  });

  test.each([{}, { approval: true }])('a side request cannot call a tool with %j', async (refund) => {
    const script = (body) => (body.messages.length === 1 ? call('refund', { id: 'A-1' }) : 'Refunds');
    const { builder, member, api } = await shopOn(site(), { script, refund });
    const refunding = { name: 'refunding', tool: 'refund', input: { id: 'A-1' } };
    await builder.define({
      agents: { flow: { type: 'flow', nodes: [refunding, { name: 'telling', agent: 'support' }] } },
    });
    await builder.define({ agents: { bare: { type: 'flow', nodes: [refunding] } } });
    const marked = [
      await completions(member).create({ ...ASK, messages: SIDE_REQUESTS[0] }),
      await completions(member).create({ ...ASK, model: 'support:no-tools' }),
      await completions(member).create({ ...ASK, model: 'flow:no-tools' }),
      await completions(member, { 'Ensayo-Task': 'title_generation' }).stream(ASK).finalChatCompletion(),
    ];
    expect(marked.map(({ ensayo }) => ensayo.sideRequest)).toEqual([true, true, true, true]);
    await expect(completions(member).create({ ...ASK, model: 'bare:no-tools' })).rejects.toThrow(
      'no model here',
    );
    expect(api.requests).toEqual([]);
    expect((await member.get('/approvals')).body.items).toEqual([]);
  });

  test('a real turn keeps its tools, though it looks a little like a side request', async () => {
    const { member, api } = await shopOn(site());
    for (const input of REAL_TURNS)
      await completions(member, { 'Ensayo-Task': '' }).create({ ...ASK, messages: [user(input)] });
    expect(api.requests).toHaveLength(REAL_TURNS.length);
  });
});
