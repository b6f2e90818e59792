import { describe, expect, test } from 'vitest';
import { eventually } from '../../../../test/databases.ts';
import { chatOf, shopOn, stepThat } from '../../../../test/live.ts';
import { storesFor } from '../../../../test/server.ts';
import { answer, call, sendText, startStream } from '../../../../test/servers.ts';

const stores = await storesFor('stopping live steps');

const REFUND = call('refund', { id: 'A-1' });
const hangs = () => {};
const user = (content) => ({ role: 'user', content });
const withdrawal = (pattern) => ({ role: 'assistant', content: expect.stringMatching(pattern) });

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  /** A request whose caller can leave. */
  function begin(client, path, body) {
    const leaving = new AbortController();
    const sent = { method: 'POST', headers: client.headers, body: JSON.stringify(body) };
    const response = fetch(site().url + path, { ...sent, signal: leaving.signal }).catch(() => {});
    return { response, leave: () => leaving.abort() };
  }

  test('a stopped request is withdrawn, and its words stay', async () => {
    const { admin, member, model } = await shopOn(site(), {
      script: [(response) => sendText(startStream(response), '<final_answer>One, two.'), answer('Hello.')],
    });
    const chat = await chatOf(member);
    const { response } = begin(member, `/api/v1${chat.path}/messages`, { input: 'Count', stream: true });
    const reader = (await response).body.pipeThrough(new TextDecoderStream()).getReader();
    for (let seen = ''; !seen.includes('One, two.'); ) seen += (await reader.read()).value;
    const [{ id }] = await chat.steps();
    expect((await admin.post(`/steps/${id}/stop`)).status).toBe(404);
    await member.post(`/steps/${id}/stop`);
    await stepThat(member, id, { status: 'aborted', output: '', partialOutput: 'One, two.' });
    const { body: next } = await chat.send('Greet me');
    expect(model.bodies[1].messages.slice(-3)).toEqual([
      user('Count'),
      withdrawal(/^One, two\.\s+\[.*withdrawn/),
      user('Greet me'),
    ]);
    expect(next).not.toHaveProperty('partialOutput');
    expect((await member.post(`/steps/${next.id}/stop`)).body).toEqual(next);
  });

  test('an approved call is stopped on its way, is not made again, and has an unknown effect', async () => {
    const { member, model, api } = await shopOn(site(), {
      script: [REFUND, answer('Hello.')],
      refund: { approval: true },
      respond: hangs,
    });
    const chat = await chatOf(member);
    const { id, approvalId } = (await chat.send('Refund A-1')).body;
    expect((await member.post(`/steps/${id}/stop`)).status).toBe(409);
    await member.post(`/approvals/${approvalId}/approve`);
    await eventually(() => expect(api.requests).toHaveLength(1));
    await member.post(`/steps/${id}/stop`);
    await stepThat(member, id, { status: 'aborted', toolsUsed: [{ unfinished: true, effectUnknown: true }] });
    expect((await member.get(`/approvals/${approvalId}`)).body.outcome).toBe('unknown');
    await chat.send('Greet me');
    expect(JSON.stringify(model.bodies[1])).toMatch(/effect is unknown.*withdrawn/);
    expect(api.requests).toHaveLength(1);
  });

  test('a step that waits for a worker is stopped before its call', async () => {
    const { member, api } = await shopOn(site(), { refund: { approval: true } });
    const { id } = (await (await chatOf(member)).send('Refund A-1')).body;
    const { db } = await site().platform();
    await db.updateTable('live_steps').set({ status: 'queued' }).where('id', '=', id).execute();
    expect((await member.post(`/steps/${id}/stop`)).body).toMatchObject({ status: 'aborted', toolsUsed: [] });
    expect(api.requests).toEqual([]);
  });

  test('a stopped request in a conversation of format 1 is withdrawn too', async () => {
    const { member, model } = await shopOn(site(), { script: [hangs, answer('Hello.')] });
    const chat = await chatOf(member);
    const { leave } = begin(member, `/api/v1${chat.path}/messages`, { input: 'Refund A-1' });
    await eventually(() => expect(model.bodies).toHaveLength(1));
    leave();
    const { conversationId } = await stepThat(member, (await chat.steps())[0].id, { status: 'aborted' });
    const { db, sealer } = await site().platform();
    const history = sealer.seal([user('Refund A-1')]);
    await db.updateTable('conversations').set({ history }).where('id', '=', conversationId).execute();
    await chat.send('Greet me');
    expect(model.bodies[1].messages.slice(-2)).toEqual([withdrawal(/withdrawn/), user('Greet me')]);
  });

  test("an OpenAI client's stopped request is withdrawn, and its own retry is refused", async () => {
    const { member, model, api } = await shopOn(site(), { script: [REFUND, answer('Hi.')], respond: hangs });
    const asking = (...said) => ({ model: 'support', messages: said.map(user) });
    const { leave } = begin(member, '/v1/chat/completions', asking('Refund A-1'));
    await eventually(() => expect(api.requests).toHaveLength(1));
    leave();
    const retry = await member.post('/v1/chat/completions', asking('Refund A-1'), {
      'x-stainless-retry-count': '1',
    });
    expect(retry.body).toMatchObject({ status: 409, code: 'already_begun' });
    await member.post('/v1/chat/completions', asking('Refund A-1', 'Greet me'));
    expect(model.bodies[1].messages.slice(-2)).toEqual([
      withdrawal(/withdrawn.*refund.*result: unknown/s),
      user('Greet me'),
    ]);
    await member.post('/v1/chat/completions', asking('Some context', 'Greet me'));
    expect(model.bodies[2].messages.at(-1)).toEqual(user('Some context\nGreet me'));
  });

  test('and also where the client has changed the spaces around the words that it got', async () => {
    const { member, model } = await shopOn(site(), {
      script: [(response) => sendText(startStream(response), '<final_answer>One, two.'), answer('Hello.')],
    });
    const first = { model: 'support', messages: [user('Count')], stream: true };
    const { response, leave } = begin(member, '/v1/chat/completions', first);
    const reader = (await response).body.pipeThrough(new TextDecoderStream()).getReader();
    let seen = '';
    while (!seen.includes('One, two.')) seen += (await reader.read()).value;
    leave();
    await stepThat(member, /chatcmpl-(\w+)/.exec(seen)[1], { status: 'aborted' });
    const messages = [user('Count'), { role: 'assistant', content: 'One, two.\n' }, user('Greet me')];
    await member.post('/v1/chat/completions', { model: 'support', messages });
    expect(model.bodies[1].messages.at(-2)).toEqual(withdrawal(/^One, two\.\s+\[.*withdrawn/));
  });

  test('conversations are listed by their last use, page by page', async () => {
    const { member } = await shopOn(site(), { script: [answer('Hello.')] });
    const chats = [await chatOf(member), await chatOf(member), await chatOf(member)];
    for (const index of [2, 0, 1]) await chats[index].send(`Chat ${index}`);
    const first = (await member.get('/conversations?limit=2')).body;
    const second = (await member.get(`/conversations?cursor=${first.next}`)).body;
    expect([...first.items, ...second.items].map(({ title }) => title)).toEqual([
      'Chat 1',
      'Chat 0',
      'Chat 2',
    ]);
  });
});
