import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { documentWith } from '../../../test/openapi.ts';
import { storesFor } from '../../../test/server.ts';
import { acceptNext, callLive, crmServer, fixed, refused } from '../../../test/server-connectors.ts';
import { apiAt, finishedRun, project, scenarios, scripted } from '../../../test/server-runs.ts';

const stores = await storesFor('what a closed tool keeps closed');

const api = (settings) => apiAt('https://shop.example', settings);
const close = (admin, entry, organisation = 'none') => admin.put(`/${entry}/shares`, { organisation });
const EVALUATION = '/evaluations/checks';
const EXPORTS = ['json', 'html', 'markdown', 'junit', 'csv'].map((format) => `/export?format=${format}`);

async function expectNothingPlanted(client, ...routes) {
  for (const route of routes) {
    const { status, text } = await client.get(route);
    expect([route, status, /planted.*/.exec(text)?.[0]]).toEqual([route, 200, undefined]);
  }
}

describe('overrides', () => {
  const site = stores[0].shared();
  const RULES = { type: 'rules', rules: [{ text: 'planted rule' }] };

  async function overridden() {
    const organisation = await site().organisation();
    const [first, second] = scenarios(2);
    await organisation.admin.define(
      project({
        tools: { pay: api(), open: api() },
        simulations: { pay: fixed('planted for all'), open: fixed('Open.') },
        scenarios: [{ ...first, simulations: { pay: RULES } }, second],
      }),
    );
    await close(organisation.admin, 'tools/pay');
    return { ...organisation, stored: async () => (await organisation.admin.get(EVALUATION)).body };
  }

  test('are hidden from whoever has no access to their tool, and open to whoever may use it', async () => {
    const { admin, builder, viewer } = await overridden();
    await expectNothingPlanted(builder, EVALUATION, '/evaluations', `${EVALUATION}/plan`, '/project');
    await expectNothingPlanted(viewer, EVALUATION, '/evaluations');
    expect((await builder.get(EVALUATION)).body.simulations).toEqual({
      pay: { type: 'hidden' },
      open: fixed('Open.'),
    });
    await close(admin, 'tools/pay', 'use');
    expect((await builder.get(EVALUATION)).body.scenarios[0].simulations).toEqual({ pay: RULES });
  });

  test('outlast a save by such a person that renames, copies or leaves them out', async () => {
    const { builder, stored } = await overridden();
    const { body } = await builder.get(EVALUATION);
    const [first, second] = body.scenarios;
    const moved = [second, { ...first, name: 'renamed' }, { ...first, name: 'copy' }];
    const saved = await builder.put(EVALUATION, { ...body, scenarios: moved });
    expect([saved.status, saved.text.includes('planted')]).toEqual([200, false]);
    const emptied = moved.map((each) => ({ ...each, simulations: {} }));
    expect((await builder.put(EVALUATION, { ...body, simulations: {}, scenarios: emptied })).status).toBe(
      200,
    );
    const whole = await stored();
    expect([whole, ...whole.scenarios].map(({ simulations }) => simulations)).toEqual([
      { pay: fixed('planted for all') },
      {},
      { pay: RULES },
      { pay: RULES },
    ]);
  });

  test('are not opened by moving a mark to another tool, or by taking the name of a deleted one', async () => {
    const { admin, builder, stored } = await overridden();
    const { body } = await builder.get(EVALUATION);
    expect(await builder.put('/evaluations/copy', { ...body, name: 'copy' })).toMatchObject(
      refused(422, 'simulations.pay'),
    );
    await builder.put(EVALUATION, { ...body, simulations: { open: { type: 'hidden' } } });
    await admin.delete('/tools/pay');
    await builder.put('/tools/pay', api());
    await expectNothingPlanted(builder, EVALUATION, '/project');
    expect(await builder.put(EVALUATION, body)).toMatchObject(refused(422, 'simulations.pay'));
    expect((await stored()).simulations.pay).toEqual(fixed('planted for all'));
    const saved = await builder.put(EVALUATION, { agent: 'support', scenarios: scenarios(2) });
    expect([saved.status, saved.text.includes('planted')]).toEqual([200, false]);
  });

  test("of a connector's action follow the connector", async () => {
    const { admin, builder } = await site().organisation();
    await admin.put('/connectors/crm', (await crmServer(['post', 'create'])).settings);
    await admin.define(project({ uses: ['crm'], simulations: { crm_create: fixed('planted') } }));
    await close(admin, 'connectors/crm');
    await expectNothingPlanted(builder, EVALUATION, '/project');
    await admin.delete('/connectors/crm');
    await expectNothingPlanted(builder, EVALUATION, '/project');
  });
});

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  test("a judge's reason is only for those who see all of its attempt, also once the tool is deleted", async () => {
    const { admin, builder } = await site().organisation();
    const verdict = (passed) => JSON.stringify({ reason: 'The tool said planted salary.', passed });
    await admin.define({
      models: {
        approving: { provider: 'scripted', replies: [verdict(true)] },
        refusing: { provider: 'scripted', replies: [verdict(false)] },
      },
    });
    const paths = [];
    for (const judgeModel of ['approving', 'refusing']) {
      const tools = { pay: api({ simulation: fixed('planted salary') }) };
      const judged = scenarios(1, { judge: 'It is polite.' });
      await admin.define(project({ model: scripted(['pay']), tools, judgeModel, scenarios: judged }));
      const { path, attempts } = await finishedRun(builder);
      expect(attempts[0].steps[0].checks).toMatchObject([
        { passed: judgeModel === 'approving', reason: expect.stringContaining('planted salary') },
      ]);
      paths.push(path);
    }
    await close(admin, 'tools/pay');
    const routes = paths.flatMap((path) => ['', '/attempts', ...EXPORTS].map((route) => path + route));
    await expectNothingPlanted(builder, ...routes);
    await admin.delete('/tools/pay');
    await expectNothingPlanted(builder, ...routes);
  });
});

describe('on one store', () => {
  const site = stores[0].shared();
  const database = () => new Database().exec("create table notes as select 'planted' as text").serialize();
  const sql = (settings) => ({ type: 'sql', connection: 'upload:shop.db', ...settings });
  const statusesOf = async (client, name) => [
    (await client.get(`/files/${name}`)).status,
    (await client.get(`/files/${name}/content`)).status,
    (await client.get('/files')).body.items.some((file) => file.name === name),
  ];
  const CLOSED = [403, 403, false];

  test('reasons are shown in an attempt that has nothing to do with the closed tool', async () => {
    const { admin, builder } = await site().organisation();
    const tools = { pay: api(), open: api({ simulation: fixed('Open.') }) };
    await admin.define(
      project({ model: scripted(['open']), tools, scenarios: scenarios(1, { contains: 'Sorry' }) }),
    );
    await close(admin, 'tools/pay');
    expect((await finishedRun(builder)).attempts[0].steps[0].checks[0].reason).toContain('Sorry');
  });

  test('a save that is refused for what a closed tool has names nothing of it', async () => {
    const { admin, builder } = await site().organisation();
    const tools = {
      planted: apiAt('https://staging.example'),
      pay: api({ simulation: { type: 'tool', tool: 'planted' } }),
    };
    await admin.define(project({ tools, uses: ['pay'] }));
    await admin.put('/tools/planted', api());
    await close(admin, 'tools/pay', 'use');
    const save = (client, check) =>
      client.put('/evaluations/mine', { agent: 'support', scenarios: scenarios(1, check) });
    expect((await save(admin, { called: 'pay' })).body.detail).toContain('"planted" cannot answer');
    const { status, text } = await save(builder, { called: 'pay' });
    expect([status, text]).toEqual([422, expect.not.stringContaining('planted')]);
    expect(await save(builder, { called: 'pay', with: { ide: 'A-1' } })).toMatchObject(
      refused(422, 'scenarios[0].steps[0].expect[0].with.ide'),
    );
  });

  test('an upload closes with its tool, also to a tool that named it while it was open', async () => {
    const { admin, builder } = await site().organisation();
    await admin.put('/files/shop.db', database());
    await admin.put('/tools/ask', sql());
    await builder.put('/tools/mine', sql());
    const read = (client, tool) => callLive(client, tool, 'select text from notes');
    expect(await read(builder, 'mine')).toMatchObject({ ok: true });

    await close(admin, 'tools/ask', 'use');
    expect(await statusesOf(builder, 'shop.db')).toEqual(CLOSED);
    await builder.put('/tools/mine', sql({ description: 'Saved again.' }));
    expect(await read(builder, 'mine')).toMatchObject({
      ok: false,
      error: expect.stringContaining('no longer'),
    });
    expect(await read(builder, 'ask')).toMatchObject({ ok: true });
    await close(admin, 'tools/ask', 'read');
    expect(await read(builder, 'mine')).toMatchObject({ ok: true });
  });

  test('closing a later tool stops none that had the file before it', async () => {
    const { admin, builder } = await site().organisation();
    await admin.put('/files/shop.db', database());
    await admin.put('/tools/later', api());
    await builder.put('/tools/first', sql());
    await admin.put('/tools/later', sql());
    await close(admin, 'tools/later');
    expect(await callLive(builder, 'first', 'select 1')).toMatchObject({ ok: true });
  });

  test('an upload stays closed once its connector has another, or is deleted', async () => {
    const { admin, builder } = await site().organisation();
    for (const name of ['one.json', 'two.json']) {
      await admin.put(`/files/${name}`, JSON.stringify(documentWith(['get', 'find'])));
      await admin.put('/connectors/crm', {
        type: 'openapi',
        spec: `upload:${name}`,
        baseUrl: 'https://crm.example',
      });
    }
    await builder.put('/connectors/mine', {
      type: 'openapi',
      spec: 'upload:two.json',
      baseUrl: 'https://crm.example',
    });
    await close(admin, 'connectors/crm');
    expect(await statusesOf(builder, 'one.json')).toEqual(CLOSED);
    expect((await builder.post('/connectors/mine/offers')).status).toBe(403);
    await builder.delete('/connectors/mine');
    await admin.delete('/connectors/crm');
    for (const name of ['one.json', 'two.json']) expect(await statusesOf(builder, name)).toEqual(CLOSED);
    expect(await statusesOf(admin, 'two.json')).toEqual([200, 200, true]);
  });

  test('the seed of a hidden override is closed too', async () => {
    const { admin, builder } = await site().organisation();
    await admin.put('/files/shop.db', database());
    const tools = { ask: sql({ connection: 'postgres://db.example/shop' }) };
    await admin.define(project({ tools, simulations: { ask: { type: 'sandbox', seed: 'upload:shop.db' } } }));
    await close(admin, 'tools/ask');
    expect(await statusesOf(builder, 'shop.db')).toEqual(CLOSED);
    expect((await builder.put(EVALUATION, (await builder.get(EVALUATION)).body)).status).toBe(200);
    expect((await builder.get('/project')).text).not.toContain('shop.db');
  });

  test('an evaluation runs on when a tool that it leaves out or overrides is deleted', async () => {
    const { builder } = await site().organisation();
    const tools = { left: api(), overridden: api(), open: api() };
    await builder.define(project({ tools, leaveOut: ['left'], simulations: { overridden: fixed('Done.') } }));
    for (const tool of ['left', 'overridden']) await builder.delete(`/tools/${tool}`);
    expect((await finishedRun(builder)).attempts).toMatchObject([{ status: 'passed' }]);
    const { body } = await builder.get(EVALUATION);
    expect(body).toMatchObject({ leaveOut: [], meta: { warnings: [expect.anything(), expect.anything()] } });

    await builder.put('/tools/left', api());
    await builder.put('/agents/support', { model: 'main', tools: ['left'] });
    expect((await builder.get(`${EVALUATION}/plan`)).body.tools).toMatchObject([{ answeredBy: 'nobody' }]);
  });

  test('and when such an action is removed, but not when it has only changed its name', async () => {
    const { builder } = await site().organisation();
    const crm = await crmServer(['post', 'create'], ['post', 'erase'], ['get', 'find']);
    await builder.put('/connectors/crm', crm.settings);
    await builder.define(project({ uses: ['crm'], leaveOut: ['crm_create', 'crm_erase'] }));
    const planStatus = async () => (await builder.get(`${EVALUATION}/plan`)).status;
    crm.operations = [
      ['post', 'create'],
      ['get', 'find'],
    ];
    await acceptNext(builder);
    expect(await planStatus()).toBe(200);
    await builder.put('/connectors/crm', { ...crm.settings, prefix: 'c_' });
    expect(await planStatus()).toBe(409);
    await builder.delete('/connectors/crm');
    expect(await planStatus()).toBe(200);
  });
});
