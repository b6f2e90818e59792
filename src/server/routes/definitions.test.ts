import { describe, expect, test } from 'vitest';
import { ID_INPUT, oneStep } from '../../../test/agents.ts';
import { storesFor } from '../../../test/server.ts';
import { finishedRun, modelAt, project, scripted } from '../../../test/server-runs.ts';
import { modelServer } from '../../../test/servers.ts';

const stores = await storesFor('definitions on the server');

const FIXED = { type: 'fixed', json: { status: 'refunded' } };
const api = (settings = {}) => ({
  type: 'http',
  method: 'POST',
  url: 'https://shop.example/refunds',
  input: ID_INPUT,
  ...settings,
});
const STAGING = api({ url: 'https://staging.example/refunds' });
const answeredBy = (tool) => api({ simulation: { type: 'tool', tool } });
const MODELS = { models: { main: { provider: 'scripted', replies: ['Done.'] } } };
const refused = (status, field) => ({ status, body: { status, errors: [{ field }] } });

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  test('a tool is saved, read, listed and deleted, and no other organisation sees it', async () => {
    const [{ builder }, other] = [await site().organisation(), await site().organisation()];
    await builder.define({ tools: { b: api({ simulation: FIXED }), a: api(), c: api() } });
    expect((await builder.get('/tools/b')).body).toMatchObject({ name: 'b', ...api(), simulation: FIXED });
    expect((await builder.get('/tools/a')).body.simulation).toEqual({ type: 'none' });
    const first = (await builder.get('/tools?limit=2')).body;
    expect(first.items.map(({ name }) => name)).toEqual(['a', 'b']);
    expect((await builder.get(`/tools?cursor=${first.next}`)).body).toMatchObject({
      items: [{ name: 'c' }],
      next: null,
    });
    expect((await other.admin.get('/tools/a')).status).toBe(404);
    expect((await other.admin.delete('/tools/a')).status).toBe(404);
    expect((await builder.delete('/tools/a')).status).toBe(204);
    expect((await builder.get('/tools/a')).status).toBe(404);
  });

  test('of ten saves from one reading, one is kept and nine get a conflict', async () => {
    const { builder } = await site().organisation();
    const etag = (await builder.put('/tools/refund', api())).headers.get('etag');
    const save = (_, index) =>
      builder.put('/tools/refund', api({ description: `${index}` }), { 'if-match': etag });
    const saves = await Promise.all(Array.from({ length: 10 }, save));
    expect(saves.map(({ status }) => status).sort()).toEqual([200, ...Array(9).fill(409)]);
    const kept = saves.find(({ status }) => status === 200).body.description;
    expect((await builder.get('/tools/refund')).body.description).toBe(kept);
  });

  test('of two saves of shares from one reading, the second gets a conflict', async () => {
    const { builder, viewer, member } = await site().organisation();
    const path = '/tools/refund/shares';
    await builder.put('/tools/refund', api());
    const read = { 'if-match': (await builder.get(path)).headers.get('etag') };
    const share = ({ memberId }, headers) => builder.put(path, { people: { [memberId]: 'edit' } }, headers);
    const first = await share(viewer, read);
    expect(await share(member, read)).toMatchObject(refused(409, 'If-Match'));
    expect((await share(member, { 'if-match': first.headers.get('etag') })).status).toBe(200);
    expect((await share(viewer)).body.meta.warnings).toEqual([]);
    expect((await builder.put(path, { people: { [viewer.memberId]: 'none' } })).body.meta.warnings).toEqual([
      expect.stringContaining("still has the organisation's level"),
    ]);
  });

  test('two tools saved at once cannot come to answer for each other', async () => {
    const { builder } = await site().organisation();
    await builder.define({ tools: { a: api(), b: STAGING } });
    const saves = await Promise.all([
      builder.put('/tools/a', answeredBy('b')),
      builder.put('/tools/b', { ...answeredBy('a'), url: STAGING.url }),
    ]);
    expect(saves.map(({ status }) => status).sort()).toEqual([200, 422]);
  });

  test('a save that omits the simulated version keeps it, and only "none" takes it away', async () => {
    const { builder } = await site().organisation();
    await builder.put('/tools/refund', api({ simulation: FIXED }));
    expect((await builder.put('/tools/refund', api())).body.simulation).toEqual(FIXED);
    const none = { type: 'none' };
    expect((await builder.put('/tools/refund', api({ simulation: none }))).body.simulation).toEqual(none);
  });

  test("a save that omits an evaluation's or a scenario's overrides keeps them, and {} takes them away", async () => {
    const { admin, builder } = await site().organisation();
    const simulations = { refund: { type: 'tool', tool: 'staging' } };
    const evaluation = (overrides, ...first) => ({
      agent: 'clerk',
      ...overrides,
      scenarios: [...first, { ...oneStep(), ...overrides }],
    });
    await admin.define({
      ...MODELS,
      tools: { refund: api(), staging: STAGING },
      agents: { clerk: { model: 'main', tools: ['refund'] } },
      evaluations: { e: evaluation({ simulations }) },
    });
    const { body } = await builder.put('/evaluations/e', evaluation({}, { ...oneStep(), name: 'new' }));
    expect([body, ...body.scenarios].map((each) => each.simulations)).toEqual([
      simulations,
      undefined,
      simulations,
    ]);
    expect(body.meta.warnings).toEqual([]);

    await admin.delete('/tools/staging');
    await builder.put('/tools/staging', STAGING);
    expect((await builder.put('/evaluations/e', { ...evaluation({}), leaveOut: ['staging'] })).status).toBe(
      403,
    );
    const removed = evaluation({ simulations: {} });
    expect((await builder.put('/evaluations/e', removed)).text).not.toContain('staging');
  });

  test('secrets are write-only, are kept by a save without them, and are cleared with the host', async () => {
    const { builder, id } = await site().organisation();
    const saved = await builder.put(
      '/tools/refund',
      api({
        url: 'https://ana:planted-1@shop.example/refunds?api_key=planted-2&page=1',
        headers: { 'X-Api-Key': 'planted-3', Accept: { value: 'text/plain', secret: false } },
        auth: { type: 'bearer', token: 'planted-4' },
      }),
    );
    const { body: read } = await builder.get('/tools/refund');
    expect(read).toMatchObject({ url: 'https://ana:[secret]@shop.example/refunds?api_key=[secret]&page=1' });
    const { db, workspaces } = await site().platform();
    const rows = await db.selectFrom('entries').selectAll().execute();
    expect(saved.text + JSON.stringify([read, rows])).not.toContain('planted');

    const stored = async () => JSON.stringify((await workspaces.current(id)).get('tools', 'refund').settings);
    await builder.put('/tools/refund', { ...read, description: 'Changed.' });
    expect((await stored()).match(/planted/g)).toHaveLength(4);
    await builder.put('/tools/refund', { ...read, headers: { 'X-Api-Key': null } });
    expect((await stored()).match(/planted/g)).toHaveLength(3);
    const masked = { ...read, url: read.url.replace('shop.', 'other.') };
    expect(await builder.put('/tools/refund', masked)).toMatchObject(refused(422, 'url'));
    const moved = await builder.put('/tools/refund', { ...read, url: 'https://other.example/refunds' });
    expect(moved.body.meta).toMatchObject({ secrets: [], warnings: [expect.stringContaining('auth.token')] });
    expect(await stored()).not.toContain('planted');
  });

  test('a parameter is secret by a whole word anywhere in its name', async () => {
    const { builder } = await site().organisation();
    const secret = [
      'X-Api-Key-V2',
      'X-Secret-Id',
      'X-Credential',
      'X-Signature',
      'X-Passwd',
      'apiKey2',
      'sig',
      'appid',
    ];
    const plain = [
      'Idempotency-Key',
      'X-Auth-Type',
      'keyword',
      'max_tokens',
      'author',
      'design',
      'X-Signature-Method',
    ];
    const pairs = [...secret.map((name) => [name, 'planted']), ...plain.map((name) => [name, 'shown'])];
    const url = `https://shop.example/refunds?${new URLSearchParams(pairs)}`;
    const { text, body } = await builder.put('/tools/refund', api({ url }));
    expect(text).not.toContain('planted');
    expect(body.url.match(/shown/g)).toHaveLength(plain.length);
  });

  test.each([
    ['tools', api({ simulaton: FIXED }), 422, 'simulaton'],
    ['tools', api({ simulation: { type: 'fixed', text: 'é'.repeat(32_769) } }), 422, 'simulation.text'],
    ['tools', answeredBy('it'), 422, 'simulation.tool'],
    ['tools', answeredBy('calculator'), 422, 'simulation.tool'],
    ['tools', api({ url: 'https://{id}.example' }), 422, 'url'],
    ['tools', { type: 'module', path: './x.mjs' }, 403, 'path'],
    ['tools', { type: 'sql', connection: 'sqlite:shop.db' }, 403, 'connection'],
    ['tools', api({ simulation: { type: 'module', path: './x.mjs' } }), 403, 'simulation.path'],
    ['tools', api({ simulation: { type: 'sandbox', seed: 'shop.db' } }), 403, 'simulation.seed'],
    ['models', { provider: 'local' }, 403, 'provider'],
    ['models', { provider: 'local', model: './tuned:Q4_0' }, 403, 'provider'],
    ['models', { provider: 'local', model: 'hf:acme/toy' }, 403, 'provider'],
    ['agents', { type: 'external', command: ['node'] }, 403, 'command'],
    ['agents', { model: 'main', tools: ['calculater'] }, 422, 'tools[0]'],
    ['agents', { model: 'mian', tools: ['calculator'] }, 422, 'model'],
    ['evaluations', { agent: 'clerk', scenarios: 'cases.csv' }, 403, 'scenarios'],
    ['evaluations', { agent: 'clerk', scenarios: [oneStep(), oneStep()] }, 422, 'scenarios[1].name'],
    ['evaluations', { agent: 'clerk', leaveOut: ['nope'], scenarios: [oneStep()] }, 422, 'leaveOut[0]'],
  ])('%s: case %# is refused by its field, and nothing is stored', async (kind, settings, status, field) => {
    const { admin } = await site().organisation();
    await admin.define({ ...MODELS, agents: { clerk: { model: 'main', tools: ['calculator'] } } });
    const response = await admin.put(`/${kind}/it`, settings);
    expect(response).toMatchObject(refused(status, field));
    expect(response.headers.get('content-type')).toBe('application/problem+json');
    expect((await admin.get(`/${kind}/it`)).status).toBe(404);
  });

  test('a body that is broken, too deep or too large is refused, and so is an odd name', async () => {
    const { admin } = await site().organisation();
    const statusOf = async (path, body) => (await admin.put(path, body)).status;
    expect(await statusOf('/tools/a', '{"type":')).toBe(422);
    expect(await statusOf('/tools/a', Buffer.from([0x22, 0xff, 0x22]))).toBe(422);
    expect(await statusOf('/tools/a', `{"input":${'['.repeat(100_000)}${']'.repeat(100_000)}}`)).toBe(422);
    expect(await statusOf('/tools/a', api({ description: 'x'.repeat(9 * 2 ** 20) }))).toBe(413);
    for (const name of ['a%00b', '__proto__', 'a%20b'])
      expect(await statusOf(`/tools/${name}`, api())).toBe(422);
    expect((await admin.get('/tools?cursor=nonsense')).status).toBe(422);
    const description = 'NUL \0 and half a pair \ud83d, ${HOME}';
    await admin.put('/tools/constructor', api({ description }));
    expect((await admin.get('/tools/constructor')).body.description).toBe(description);
  });

  test('with "use", a tool reads the same whether or not it has a simulated version', async () => {
    const { builder, viewer, add } = await site().organisation();
    const colleague = await add('builder');
    await builder.put('/tools/refund', api());
    expect((await colleague.put('/tools/refund', api())).status).toBe(403);
    expect((await colleague.put('/tools/refund/shares', { organisation: 'edit' })).status).toBe(403);
    await builder.put('/tools/refund/shares', { organisation: 'use' });
    const before = await colleague.get('/tools/refund');
    await builder.put('/tools/refund', api({ simulation: FIXED }));
    expect((await colleague.get('/tools/refund')).text).toBe(before.text);
    expect([before.body.simulation, before.body.url, before.headers.get('etag')]).toEqual([
      { type: 'hidden' },
      undefined,
      null,
    ]);

    expect((await colleague.get('/engine-room')).body.items).toContainEqual(
      expect.objectContaining({ tool: 'refund', answeredBy: 'hidden', readOnly: false }),
    );

    const people = { [colleague.memberId]: 'edit', [viewer.memberId]: 'edit' };
    await builder.put('/tools/refund/shares', { organisation: 'none', people });
    expect((await colleague.put('/tools/refund', api())).status).toBe(200);
    expect((await viewer.get('/tools/refund')).body.meta.access).toBe('read');
    expect((await (await add('builder')).get('/tools')).body.items).toEqual([]);
  });

  test('nobody names a tool that they may not use, or overrides with a tool what they may not change', async () => {
    const { admin, builder } = await site().organisation();
    await admin.define({ ...MODELS, tools: { refund: api(), staging: STAGING, closed: api() } });
    await admin.put('/tools/closed/shares', { organisation: 'none' });
    expect(await builder.put('/tools/mine', answeredBy('closed'))).toMatchObject(
      refused(403, 'simulation.tool'),
    );
    const clerk = (tools) => builder.put('/agents/clerk', { model: 'main', tools });
    expect(await clerk(['closed'])).toMatchObject(refused(403, 'tools[0]'));
    expect((await clerk(['refund'])).status).toBe(200);
    const overriding = (refund) => ({ agent: 'clerk', simulations: { refund }, scenarios: [oneStep()] });
    expect((await builder.put('/evaluations/e', overriding(FIXED))).status).toBe(200);
    const byTool = overriding({ type: 'tool', tool: 'staging' });
    expect(await builder.put('/evaluations/e', byTool)).toMatchObject(
      refused(403, 'simulations.refund.tool'),
    );
    expect((await admin.put('/evaluations/e', byTool)).status).toBe(200);
  });

  test("an admin's override by another tool holds only where it stands, and for the tool that it was given to", async () => {
    const { admin, builder } = await site().organisation();
    const simulations = { refund: { type: 'tool', tool: 'staging' } };
    const [plain, overridden] = [
      { ...oneStep(), name: 'plain' },
      { ...oneStep(), name: 'overridden', simulations },
    ];
    await admin.define({
      ...MODELS,
      tools: { refund: api(), staging: STAGING },
      agents: { clerk: { model: 'main', tools: ['refund'] } },
      evaluations: { e: { agent: 'clerk', scenarios: [overridden] } },
    });
    const save = async (settings) =>
      (await builder.put('/evaluations/e', { agent: 'clerk', ...settings })).status;
    expect(await save({ simulations, scenarios: [plain] })).toBe(403);
    expect(await save({ scenarios: [{ ...plain, simulations }] })).toBe(403);
    expect(await save({ scenarios: [plain, overridden] })).toBe(200);
    await admin.delete('/tools/refund');
    await admin.put('/tools/refund', api());
    expect(await save((await builder.get('/evaluations/e')).body)).toBe(403);
  });

  test('a new tool with the name of a deleted one answers for nothing until it is chosen', async () => {
    const { builder } = await site().organisation();
    await builder.define({ tools: { staging: STAGING, refund: answeredBy('staging') } });
    await builder.delete('/tools/staging');
    await builder.put('/tools/staging', STAGING);
    expect((await builder.put('/tools/refund', api())).body.meta.warnings).toHaveLength(1);
    await builder.define(project({ model: scripted(['refund']), uses: ['refund'] }));
    expect((await finishedRun(builder)).attempts[0].error).toContain(
      'choose it in refund, and save that again',
    );
    expect((await builder.put('/tools/refund', answeredBy('staging'))).body.meta.warnings).toEqual([]);
  });

  test('a fixed response that breaks the output schema is saved with a warning, for whoever may read that', async () => {
    const { admin, builder } = await site().organisation();
    const warningsOf = async (client, path, settings) =>
      (await client.put(path, settings)).body.meta.warnings;
    const misfit = [expect.stringContaining('"refund" does not fit its output schema')];
    const refund = (key) => api({ output: { type: 'object', required: [key] }, simulation: FIXED });
    expect(await warningsOf(admin, '/tools/refund', refund('status'))).toEqual([]);
    expect(await warningsOf(admin, '/tools/refund', refund('id'))).toEqual(misfit);
    const { evaluations, ...others } = project({ uses: ['refund'], simulations: { refund: FIXED } });
    await admin.define(others);
    expect(await warningsOf(builder, '/evaluations/e', evaluations.checks)).toEqual(misfit);
    await admin.put('/tools/refund/shares', { organisation: 'use' });
    expect(await warningsOf(builder, '/evaluations/e', evaluations.checks)).toEqual([]);
  });

  test('a model that an agent uses is not deleted', async () => {
    const { builder } = await site().organisation();
    await builder.define({ ...MODELS, agents: { clerk: { model: 'main', tools: ['calculator'] } } });
    expect(await builder.delete('/models/main')).toMatchObject({
      status: 409,
      text: expect.stringContaining('clerk'),
    });
  });

  test("anyone who sees the engine room reads a built-in's simulated version, and an admin changes it", async () => {
    const { admin, builder, viewer, member } = await site().organisation();
    const path = '/builtins/send_email/simulation';
    await admin.put('/builtins/send_email', { host: 'mail.example', user: 'ana', password: 'planted' });
    expect((await builder.put(path, FIXED)).status).toBe(403);
    expect(await admin.put(path, { type: 'fixed', json: 3 })).toMatchObject(refused(422, 'json'));
    expect((await admin.put(path, FIXED)).body).toEqual(FIXED);
    expect([(await viewer.get(path)).body, (await member.get(path)).status]).toEqual([FIXED, 403]);
    expect((await admin.put(path, { type: 'none' })).body).toEqual({ type: 'none' });
    expect((await admin.get('/builtins/send_email')).body).toMatchObject({
      user: 'ana',
      meta: { secrets: ['password'] },
    });
    await admin.put('/tools/send_email', api());
    expect((await admin.put(path, FIXED)).body.meta.warnings).toEqual([expect.stringContaining('no effect')]);
    expect((await admin.put('/builtins/send_mail/simulation', FIXED)).status).toBe(404);
  });

  test('unsaved settings of a model are tried with its key, unless they name another host', async () => {
    const { builder } = await site().organisation();
    const [own, other] = [await modelServer(['OK']), await modelServer(['OK'])];
    await builder.put('/models/main', modelAt(own, { apiKey: 'sk-planted-key' }));
    const tryWith = (settings) => builder.post('/models/main/test', { settings });
    expect((await tryWith(modelAt(own, { model: 'larger' }))).body).toMatchObject({ ok: true, reply: 'OK' });
    await tryWith(modelAt(other));
    expect([own, other].map(({ requests }) => requests[0].headers.authorization)).toEqual([
      'Bearer sk-planted-key',
      undefined,
    ]);
    expect((await tryWith({ provider: 'local', model: 'some.gguf' })).status).toBe(403);
    expect((await builder.get('/models/main')).body).toMatchObject(modelAt(own));
  });
});
