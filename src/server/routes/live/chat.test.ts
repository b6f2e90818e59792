import { describe, expect, test } from 'vitest';
import { eventually } from '../../../../test/databases.ts';
import { apiAt, chatOf, eventsIn, observed, shopOn, stepThat, TOKEN } from '../../../../test/live.ts';
import { storesFor } from '../../../../test/server.ts';
import { answer, call, closedUrl, sendJson } from '../../../../test/servers.ts';
import { MOST_STEPS } from '../../../platform/live/chat.ts';
import { ROUTES } from '../all.ts';
import { liveRoutes } from './index.ts';

const stores = await storesFor('chat and the toolbox');

const REFUND = { input: { id: 'A-1' } };
const REAL_CALL = { tool: 'refund', ok: true, output: { status: 'refunded' }, simulated: false };
const modelFails = (response) => sendJson(response, { error: { message: 'No.' } }, 400);
const textOf = (events) =>
  events.reduce(
    (text, event) => (event.type === 'retract' ? '' : text + (event.type === 'text' ? event.text : '')),
    '',
  );

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  test('the toolbox calls the real tool, with the rights of whoever calls', async () => {
    const { admin, member, viewer, api } = await shopOn(site(), { refund: { approval: true } });
    const names = async () => (await member.get('/toolbox')).body.items.map(({ name }) => name);
    expect((await member.get('/toolbox')).body.items).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ name: 'refund', writes: true, approval: true }),
        expect.objectContaining({ name: 'calculator', writes: false }),
      ]),
    );
    expect((await member.post('/tools/refund/call', REFUND)).body).toMatchObject(REAL_CALL);
    expect((await member.post('/tools/calculator/call', { input: '6*7' })).body.ok).toBe(true);
    expect((await member.post('/tools/refund/call', { input: {} })).body).toMatchObject({
      status: 422,
      errors: [{ field: 'input' }],
    });
    expect((await viewer.post('/tools/refund/call', REFUND)).status).toBe(403);
    expect((await (await site().organisation()).admin.post('/tools/refund/call', REFUND)).status).toBe(404);
    await admin.put('/tools/refund/shares', { organisation: 'none' });
    expect((await member.post('/tools/refund/call', REFUND)).status).toBe(403);
    expect(await names()).not.toContain('refund');
    expect(api.requests).toHaveLength(1);
  });

  test("a connector's action is called by its name, and a failure tells a mere user no address", async () => {
    const { admin, member, api } = await shopOn(site());
    const spec = {
      openapi: '3.0.0',
      info: { title: 'CRM', version: '1' },
      paths: { '/ping': { get: { operationId: 'ping', responses: {} } } },
    };
    await admin.put('/files/crm.json', JSON.stringify(spec));
    await admin.define({
      connectors: { crm: { type: 'openapi', spec: 'upload:crm.json', baseUrl: api.url } },
      tools: { down: apiAt(await closedUrl()) },
    });
    expect((await member.post('/tools/crm_ping/call')).body).toMatchObject({ ok: true, tool: 'crm_ping' });
    expect((await member.post('/tools/crm/call')).status).toBe(404);
    const failed = await member.post('/tools/down/call', REFUND);
    expect(failed).toMatchObject({ status: 200, body: { ok: false } });
    expect(failed.text).not.toContain('127.0.0.1');
    expect((await admin.post('/tools/down/call', REFUND)).text).toContain('127.0.0.1');
  });

  test("a conversation is kept, goes on from its history, and is its author's alone", async () => {
    const { admin, member, viewer, model } = await shopOn(site());
    expect((await member.get('/chat/agents')).body.items).toEqual([{ name: 'support', type: 'agent' }]);
    const chat = await chatOf(member);
    const { body: step } = await chat.send('Refund A-1');
    expect(step).toMatchObject({
      status: 'answered',
      output: 'Saw {"status":"refunded"}',
      toolsUsed: [REAL_CALL],
    });
    await chat.send('Again');
    expect(JSON.stringify(model.bodies.at(-1))).toContain('Refund A-1');
    expect((await member.get('/conversations')).body.items).toMatchObject([
      { title: 'Refund A-1', stepCount: 2 },
    ]);
    expect(await chat.steps()).toMatchObject([step, { input: 'Again' }]);
    for (const path of [chat.path, `/steps/${step.id}`]) expect((await admin.get(path)).status).toBe(404);
    expect((await admin.post(`${chat.path}/messages`, { input: 'Hi' })).status).toBe(404);
    expect((await admin.get('/conversations')).body.items).toEqual([]);
    expect((await viewer.get('/conversations')).status).toBe(403);
    expect((await member.delete(chat.path)).status).toBe(204);
    expect((await member.get(`/steps/${step.id}`)).status).toBe(404);
  });

  test('a step streams, with secrets hidden wherever they are split, and odd characters kept', async () => {
    const said = `Key ${TOKEN}, NUL \0, half \ud83d. sk-live`;
    const { member, model } = await shopOn(site(), {
      script: [
        `<think>I know ${TOKEN}</think><tool>refund</tool><tool_input>{"id":"${TOKEN}"}</tool_input>`,
        { content: '<final_answer>A draft that is cut', finish: 'length' },
        answer(said),
      ],
      respond: (request, response) => sendJson(response, request.headers),
    });
    const chat = await chatOf(member);
    const streamed = await chat.send(`Is ${TOKEN} it?`, {}, { accept: 'text/event-stream' });
    const events = eventsIn(streamed.text);
    expect([...new Set(events.map(({ type }) => type))]).toEqual(
      'start thought call observation text retract unreadable result'.split(' '),
    );
    const output = said.replace(TOKEN, '[secret]');
    expect(textOf(events)).toBe(output);
    expect(await chat.steps()).toEqual([{ ...events.at(-1).result, output }]);
    await chat.send('And?');
    const seen = [streamed.text, (await member.get(chat.path)).text, JSON.stringify(model.bodies.at(-1))];
    expect(seen.join()).not.toContain('planted');
  });

  test('one step runs at a time, and a caller who leaves stops it without losing its calls', async () => {
    const { member, model } = await shopOn(site(), {
      script: [call('refund', { id: 'A-1' }), () => {}, answer('Here.')],
    });
    const chat = await chatOf(member);
    const leaving = new AbortController();
    const request = { method: 'POST', headers: member.headers, signal: leaving.signal };
    await fetch(`${site().url}/api/v1${chat.path}/messages`, {
      ...request,
      body: '{"input":"Go","stream":true}',
    });
    await eventually(() => expect(model.bodies).toHaveLength(2));
    expect((await chat.send('Hello?')).body).toMatchObject({ status: 409, code: 'step_under_way' });
    expect((await member.delete(chat.path)).status).toBe(409);
    leaving.abort();
    await stepThat(member, (await chat.steps())[0].id, { status: 'aborted', toolsUsed: [REAL_CALL] });
    expect((await chat.send('Hello?')).body.output).toBe('Here.');
  });

  test('calls made before the model fails are kept, and the next step is told of them', async () => {
    const { member, model } = await shopOn(site(), {
      script: [call('refund', { id: 'A-1' }), modelFails, answer('Done.')],
    });
    const chat = await chatOf(member);
    const failed = await chat.send('Go');
    expect(failed.body).toMatchObject({ status: 'errored', toolsUsed: [REAL_CALL] });
    expect(failed.text).not.toContain('127.0.0.1');
    await chat.send('Well?');
    expect(JSON.stringify(model.bodies.at(-1))).toContain('(result: succeeded)');
  });

  test("the rights of the agent's last saver are checked at each call", async () => {
    const shop = await shopOn(site(), {
      async script(body) {
        if (shop.model.bodies.length === 2)
          await shop.admin.put('/tools/refund/shares', { organisation: 'none' });
        return shop.model.bodies.length < 3 ? call('refund', { id: 'A-1' }) : answer(observed(body));
      },
    });
    const { body } = await (await chatOf(shop.admin)).send('Twice');
    expect(body.toolsUsed).toMatchObject([{ ok: true }, { ok: false, notMade: true }]);
    expect(body.output).toContain('may no longer use "refund"');
    expect(shop.api.requests).toHaveLength(1);
  });

  test('someone with no share of a tool sees that it was called, and no more', async () => {
    const { admin, builder } = await shopOn(site(), {
      script: [call('refund', { id: 'A-1' }), answer('Done.')],
    });
    await admin.define({ agents: { support: { model: 'main', tools: ['refund'] } } });
    await admin.put('/tools/refund/shares', { organisation: 'none' });
    const chat = await chatOf(builder);
    const seen = [await chat.send('Go', { stream: true }), await builder.post(`${chat.path}/scenario`)];
    await admin.delete('/tools/refund');
    await builder.define({ tools: { refund: apiAt('https://shop.example') } });
    seen.push(await builder.get(chat.path));
    expect(seen[2].body.steps[0].toolsUsed).toEqual([
      { id: 'call_1', tool: 'refund', ok: true, simulated: false, hidden: true },
    ]);
    expect(seen[1].body.warnings).toEqual([
      expect.stringContaining('no checks yet'),
      expect.stringContaining('left out'),
    ]);
    for (const { text } of seen) expect(text).not.toMatch(/A-1|refunded/);
  });

  test("a flow's error tells no more of a call than the call does", async () => {
    const { admin, member } = await shopOn(site(), { refund: { url: await closedUrl() } });
    await admin.define({
      agents: { flow: { type: 'flow', nodes: [{ name: 'pay', tool: 'refund', ...REFUND }] } },
    });
    const chat = await chatOf(member, 'flow');
    expect((await chat.send('Go')).body.error).toContain('The request to [address] failed');
    await admin.put('/tools/refund/shares', { organisation: 'none' });
    expect((await chat.steps())[0].error).toBe('The flow stopped at "pay": "refund" failed.');
  });

  test('a builder saves a conversation as a scenario that an evaluation takes', async () => {
    const { builder } = await shopOn(site());
    const replies = ['<tool>refund</tool><tool_input>{"id":"A-1"}</tool_input>', 'Done.'];
    await builder.define({ models: { main: { provider: 'scripted', replies } } });
    const chat = await chatOf(builder);
    expect((await chat.send('Refund A-1')).body.scripted).toBe(true);
    const { scenario } = (await builder.post(`${chat.path}/scenario`, { name: 'saved' })).body;
    expect(scenario).toMatchObject({
      steps: [{ say: 'Refund A-1', expect: [{ called: 'refund' }] }],
      simulations: { refund: { type: 'rules' } },
    });
    await builder.define({ evaluations: { saved: { agent: 'support', scenarios: [scenario] } } });
  });

  test('a full conversation takes no more', async () => {
    const { member, id } = await shopOn(site());
    const chat = await chatOf(member);
    const { db } = await site().platform();
    await db
      .updateTable('conversations')
      .set({ step_count: MOST_STEPS - 1 })
      .where('organisation_id', '=', id)
      .execute();
    expect((await chat.send('The last')).status).toBe(200);
    expect((await chat.send('One more')).body).toMatchObject({ status: 413, code: 'conversation_full' });
    expect((await member.get(chat.path)).body.stepCount).toBe(MOST_STEPS);
  });

  test("every route that may call a real tool refuses a rehearsal's header", async () => {
    const { admin } = await site().organisation();
    const harmless = ['/api/v1/mcp/rehearsal', '/api/v1/conversations/{id}/scenario'];
    const posts = ROUTES.filter((route) => liveRoutes.includes(route) && route.method === 'POST');
    for (const { path } of posts.filter((route) => !harmless.includes(route.path))) {
      const { body } = await admin.post(path.replace(/\{\w+\}/, 'x'), {}, { 'ensayo-rehearsal': '1' });
      expect(body, path).toMatchObject({ status: 403, code: 'live_in_rehearsal' });
    }
  });
});
