import { describe, expect, test } from 'vitest';
import { eventually } from '../../../../test/databases.ts';
import { handWritten, olderServer, textResult } from '../../../../test/mcp-servers/http.ts';
import { storesFor } from '../../../../test/server.ts';
import {
  acceptNext,
  BEARER,
  callLive,
  crmServer,
  fixed,
  refused,
  rehearseCalls,
  TOKEN,
} from '../../../../test/server-connectors.ts';
import { apiAt, barrier, modelAt } from '../../../../test/server-runs.ts';
import { closedUrl, httpServer, modelServer, sendJson } from '../../../../test/servers.ts';

const stores = await storesFor('connectors on the server');

const OPERATIONS = [
  ['get', 'find'],
  ['post', 'create'],
  ['post', 'remove'],
];
const simulated = (simulations) => ({
  actions: Object.fromEntries(
    Object.entries(simulations).map(([name, simulation]) => [name, { simulation }]),
  ),
});
const answers = async (client, path = '/connectors/crm/actions') =>
  Object.fromEntries((await client.get(path)).body.items.map(({ tool, answeredBy }) => [tool, answeredBy]));

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  async function withCrm(settings = {}) {
    const [organisation, crm] = [await site().organisation(), await crmServer(...OPERATIONS)];
    await organisation.builder.define({ connectors: { crm: { ...crm.settings, ...settings } } });
    return { ...organisation, crm };
  }

  test('once saved, a connector is changed and rehearsed with its server down', async () => {
    const { builder, crm } = await withCrm({ auth: BEARER });
    crm.close();
    const read = await builder.get('/connectors/crm');
    expect(read.body.meta).toMatchObject({ version: 1, actionCount: 3, secrets: ['auth.token'] });
    const saved = await builder.put('/connectors/crm', {
      ...read.body,
      trustReadOnly: true,
      defaultSimulation: fixed('Made.'),
    });
    expect(saved.body.meta).toMatchObject({ version: 1, secrets: ['auth.token'] });
    expect((await builder.get('/connectors/crm/actions')).body.items).toMatchObject([
      { tool: 'crm_create', action: 'create', readOnly: false, answeredBy: 'simulation' },
      { tool: 'crm_find', readOnly: true, answeredBy: 'real', reallyCalls: 'crm_find', mayWrite: false },
      { tool: 'crm_remove' },
    ]);
    expect((await rehearseCalls(builder, 'crm_create')).calls).toMatchObject([
      { simulated: true, output: 'Made.' },
    ]);
  });

  test('a staging connector that is really the same is refused when it is chosen, and when it becomes so', async () => {
    const { builder, crm } = await withCrm({ auth: BEARER });
    const same = { ...crm.settings, auth: BEARER };
    const choose = () =>
      builder.put('/connectors/crm/simulations', {
        defaultSimulation: { type: 'connector', connector: 'staging' },
      });
    await builder.define({ connectors: { staging: same } });
    expect(await choose()).toMatchObject(refused(422, 'defaultSimulation'));

    await builder.define({
      connectors: { staging: { ...same, auth: { type: 'bearer', token: 'sk-test' } } },
    });
    expect((await choose()).status).toBe(200);
    expect((await rehearseCalls(builder, 'crm_create')).status).toBe('passed');
    await builder.define({ connectors: { staging: same } });
    const [{ name }] = (await builder.get('/evaluations')).body.items;
    expect((await builder.post(`/evaluations/${name}/runs`, {})).text).toContain('it makes the same call');
    expect(crm.calls()).toMatchObject([{ headers: { authorization: 'Bearer sk-test' } }]);
  });

  test('a first save that is not allowed reads no source, and one that cannot be read names its field', async () => {
    const { builder, crm } = await withCrm();
    const withModule = { ...crm.settings, defaultSimulation: { type: 'module', path: 'a.mjs' } };
    expect((await builder.put('/connectors/other', withModule)).status).toBe(403);
    expect(crm.requests).toHaveLength(1);
    const url = await closedUrl();
    expect(await builder.put('/connectors/other', { type: 'openapi', spec: url })).toMatchObject(
      refused(422, 'spec'),
    );
    expect(await builder.put('/connectors/other', { type: 'mcp', url })).toMatchObject(refused(422, 'url'));
    expect(await builder.put('/connectors/crm', { type: 'mcp', url })).toMatchObject(refused(422, 'type'));
    expect((await builder.get('/connectors')).body.items).toHaveLength(1);
  });

  test('a version applies only when accepted, and then as it was shown', async () => {
    const { admin, builder, crm } = await withCrm({
      auth: BEARER,
      ...simulated({ create: fixed('Made.'), remove: fixed('Gone.') }),
    });
    expect((await builder.post('/connectors/crm/offers')).body).toMatchObject({ offer: null, version: 1 });
    crm.operations = [
      ['post', 'find'],
      ['post', 'create'],
      ['post', 'merge'],
    ];
    const { body: shown } = await builder.post('/connectors/crm/offers');
    expect(shown).toMatchObject({
      version: 2,
      added: ['merge'],
      removed: ['remove'],
      changed: ['find'],
      madeReal: ['merge'],
    });
    expect(await answers(builder)).toHaveProperty('crm_remove');

    crm.operations = [['post', 'wipe']];
    const accepted = await builder.post('/connectors/crm/versions', { offer: shown.offer });
    expect(accepted.body.meta).toMatchObject({ version: 2, secrets: ['auth.token'] });
    expect(await answers(builder)).toEqual({ crm_create: 'simulation', crm_find: 'real', crm_merge: 'real' });
    expect((await builder.put('/connectors/crm', accepted.body)).status).toBe(200);
    expect(await builder.post('/connectors/crm/versions', { offer: shown.offer })).toMatchObject(
      refused(409, 'offer'),
    );

    const first = (await builder.get('/connectors/crm/versions?limit=1')).body;
    expect(first.items).toMatchObject([{ version: 2, added: ['merge'], acceptedBy: 'The builder' }]);
    expect((await builder.get(`/connectors/crm/versions?cursor=${first.next}`)).body.items).toMatchObject([
      { version: 1 },
    ]);
    expect((await admin.get('/audit')).text).toContain('version.accepted');
  });

  test('an offer lapses when a save may have changed what it makes real', async () => {
    const { builder, crm } = await withCrm({ defaultSimulation: fixed('Done.') });
    crm.operations.push(['post', 'wipe']);
    const { body: shown } = await builder.post('/connectors/crm/offers');
    expect(shown.madeReal).toEqual([]);
    await builder.put('/connectors/crm/simulations', { defaultSimulation: null });
    expect((await builder.post('/connectors/crm/versions', { offer: shown.offer })).status).toBe(409);
    expect((await acceptNext(builder)).offer.madeReal).toEqual(['wipe']);
  });

  test('accepting a version does not tie a simulated version to a new tool of a deleted name', async () => {
    const { builder, crm } = await withCrm();
    await builder.define({ tools: { staging: apiAt(crm.url) } });
    await builder.put(
      '/connectors/crm/simulations',
      simulated({ create: { type: 'tool', tool: 'staging' } }),
    );
    await builder.delete('/tools/staging');
    await builder.define({ tools: { staging: apiAt(crm.url) } });
    crm.operations.push(['post', 'merge']);
    await acceptNext(builder);
    await builder.put('/connectors/crm/simulations', simulated({ merge: fixed('Merged.') }));
    expect((await builder.get('/connectors/crm/actions')).body.items[0].reason).toContain(
      'its calls will fail',
    );
  });

  test('a version whose calls go to another server says so, and gets no secret', async () => {
    const { builder, crm } = await withCrm({
      auth: BEARER,
      headers: { 'X-Api-Key': 'key-98765', Accept: { value: 'text/plain', secret: false } },
    });
    const elsewhere = await httpServer();
    crm.callsGoTo = elsewhere.url;
    expect((await acceptNext(builder)).offer).toMatchObject({
      newServers: [elsewhere.url],
      clearedSecrets: ['auth', 'headers.X-Api-Key'],
    });
    expect(await callLive(builder, 'crm_find')).toMatchObject({ ok: true });
    expect(JSON.stringify(elsewhere.requests)).not.toMatch(`${TOKEN}`);
    expect(elsewhere.requests[0].headers).not.toHaveProperty('x-api-key');
  });

  test("with another document, nothing goes to the earlier one's server, until a version is accepted", async () => {
    const { builder, crm } = await withCrm();
    const staging = await crmServer(['get', 'find']);
    expect((await builder.put('/connectors/crm', staging.settings)).body.meta.warnings).toEqual([
      expect.stringContaining('new version'),
    ]);
    expect(await callLive(builder, 'crm_find')).toMatchObject({
      ok: false,
      error: expect.stringContaining('accept it'),
    });
    await acceptNext(builder);
    await callLive(builder, 'crm_find');
    expect([crm.calls().length, staging.calls().length]).toEqual([0, 1]);
  });

  test('simulated versions are saved all together or not at all, and every bad one is named', async () => {
    const { builder, crm } = await withCrm(simulated({ remove: fixed('Gone.') }));
    const path = '/connectors/crm/simulations';
    const before = await builder.get(path);
    const faulty = simulated({
      ...{ find: fixed('Found.'), creat: fixed('Made.'), create: { type: 'fixed', json: 7 } },
      remove: { type: 'tool', tool: 'calculator' },
    });
    expect(await builder.put(path, faulty)).toMatchObject(
      refused(422, 'actions.creat', 'actions.create.simulation.json', 'actions.remove.simulation.tool'),
    );
    const cycle = simulated({
      find: { type: 'tool', tool: 'crm_create' },
      create: { type: 'tool', tool: 'crm_find' },
    });
    expect((await builder.put(path, cycle)).body.errors[0].field).toMatch(
      /^actions\.(find|create)\.simulation$/,
    );
    expect((await builder.get(path)).text).toBe(before.text);

    const ifMatch = { 'if-match': before.headers.get('etag') };
    expect(
      (await builder.put(path, { ...before.body, defaultSimulation: fixed('Done.') }, ifMatch)).status,
    ).toBe(200);
    expect((await builder.put(path, before.body, ifMatch)).status).toBe(409);
    const saved = await builder.put(path, simulated({ create: { type: 'none' }, remove: null }));
    expect(saved.body).toMatchObject({
      defaultSimulation: fixed('Done.'),
      actions: { remove: { simulation: null } },
    });
    expect(await answers(builder)).toEqual({
      crm_create: 'real',
      crm_find: 'simulation',
      crm_remove: 'simulation',
    });
    expect((await builder.put('/connectors/none/simulations', {})).status).toBe(404);
    expect(crm.requests).toHaveLength(1);
  });

  test('with "use", every answer is the same whether or not it has simulated versions', async () => {
    const { builder, add, crm } = await withCrm();
    const user = await add('builder');
    await builder.put('/connectors/crm/shares', { organisation: 'use' });
    await user.define({
      tools: { mine: apiAt(crm.url, { simulation: { type: 'tool', tool: 'crm_create' } }) },
    });
    const paths = ['', '/crm', '/crm/actions', '/crm/simulations', '/crm/versions'].map(
      (path) => `/connectors${path}`,
    );
    const seen = async () =>
      (await Promise.all([...paths, '/engine-room'].map((path) => user.get(path)))).map(
        ({ text, headers }) => [text, headers.get('etag')],
      );
    const before = await seen();
    await builder.put('/connectors/crm/simulations', {
      defaultSimulation: fixed('Done.'),
      ...simulated({ find: fixed('Found.') }),
    });
    expect(await seen()).toEqual(before);
    expect(await answers(user, '/engine-room')).toMatchObject({
      crm_find: 'hidden',
      mine: 'tool',
      calculator: 'real',
    });
    await builder.put('/connectors/crm/shares', { organisation: 'none' });
    expect(await answers(user, '/engine-room')).not.toHaveProperty('crm_find');
  });

  test('one MCP session outlasts other changes, and ends when its connector is replaced or deleted', async () => {
    const { builder } = await site().organisation();
    const shop = await olderServer();
    const settings = { type: 'mcp', url: shop.url };
    await builder.define({ connectors: { shop: settings } });
    for (const output of ['1', '2', '3']) {
      expect(await callLive(builder, 'shop_count')).toMatchObject({ output });
      await builder.put('/connectors/shop/simulations', simulated({ echo: fixed(output) }));
    }
    expect(shop.sessions.size).toBe(1);
    await builder.put('/connectors/shop', { ...settings, auth: BEARER });
    await eventually(() => expect(shop.sessions.size).toBe(0));
    expect(await callLive(builder, 'shop_count')).toMatchObject({ output: '1' });
    await builder.delete('/connectors/shop');
    await eventually(() => expect(shop.sessions.size).toBe(0));
  });

  test('an MCP call under way is answered, though its connector is deleted', async () => {
    const { builder } = await site().organisation();
    const { open, passed } = barrier();
    const shop = await handWritten({
      'tools/call': ({ message: { id } }, response) =>
        void passed.then(() => sendJson(response, { jsonrpc: '2.0', id, result: textResult('done') })),
    });
    const farewells = () => shop.requests.filter(({ method }) => method === 'DELETE').length;
    await builder.define({ connectors: { shop: { type: 'mcp', url: shop.url } } });
    const call = callLive(builder, 'shop_act');
    await eventually(() => expect(shop.heard('tools/call')).toHaveLength(1));
    const before = farewells();
    await builder.delete('/connectors/shop');
    open();
    expect(await call).toMatchObject({ ok: true, output: 'done' });
    await eventually(() => expect(farewells()).toBe(before + 1));
  });

  test("testing a model's connection gives its reply or the cause, without its key", async () => {
    const { builder } = await site().organisation();
    const model = await modelServer([
      `OK ${TOKEN}`,
      (response) => sendJson(response, { error: { message: `Bad key ${TOKEN}` } }, 401),
    ]);
    await builder.define({ models: { main: modelAt(model, { apiKey: TOKEN }) } });
    expect((await builder.post('/models/main/test')).body).toMatchObject({ ok: true, reply: 'OK [secret]' });
    expect((await builder.post('/models/main/test')).body).toMatchObject({
      ok: false,
      error: expect.stringContaining('Bad key [secret]'),
    });
  });
});
