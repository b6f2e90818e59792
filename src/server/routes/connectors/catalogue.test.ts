import { describe, expect, test } from 'vitest';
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
import { apiAt, scripted } from '../../../../test/server-runs.ts';
import { httpServer } from '../../../../test/servers.ts';

const stores = await storesFor('the catalogue');

const OWN_AUTH = { type: 'bearer', token: 'sk-subscriber-42' };
const SIMULATED = { actions: { create: { simulation: fixed('Made.') } }, defaultSimulation: fixed('Done.') };

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  /** `before` is what the publisher defines first. */
  async function subscribed(settings = () => SIMULATED, before = {}) {
    const [from, to] = [await site().organisation(), await site().organisation()];
    const [publisher, subscriber] = [from.builder, to.builder];
    const crm = await crmServer(['get', 'find'], ['post', 'create'], ['post', 'remove']);
    await publisher.define({
      ...before,
      connectors: { crm: { ...crm.settings, auth: BEARER, ...settings(crm) } },
    });
    const publish = () => publisher.put('/connectors/crm/publication', {});
    const { id } = (await publish()).body;
    const subscription = await subscriber.post(`/catalogue/${id}/subscriptions`, {
      version: 1,
      auth: OWN_AUTH,
    });
    expect(subscription.status, subscription.text).toBe(201);
    return { from, to, publisher, subscriber, crm, id, publish };
  }

  test('an action counts as simulated only if it can answer for a subscriber', async () => {
    const actions = { remove: { simulation: { type: 'tool', tool: 'staging' } } };
    const { subscriber, crm, id } = await subscribed(() => ({ defaultSimulation: fixed('Done.'), actions }), {
      tools: { staging: apiAt('https://staging.example/remove') },
    });
    expect((await subscriber.get(`/catalogue/${id}`)).body.actions).toMatchObject([
      { name: 'find', simulated: true, cannotAnswer: false, readOnly: false, claimsReadOnly: true },
      { name: 'create', simulated: true, cannotAnswer: false },
      { name: 'remove', simulated: false, cannotAnswer: true },
    ]);
    expect((await rehearseCalls(subscriber, 'crm_find')).calls).toMatchObject([{ output: 'Done.' }]);
    expect(crm.calls()).toEqual([]);
  });

  test("trust in the source is the publisher's, and reaches a subscriber as a version to accept", async () => {
    const { publisher, subscriber, crm, publish } = await subscribed();
    expect(await subscriber.put('/connectors/crm', { trustReadOnly: true })).toMatchObject(
      refused(403, 'trustReadOnly'),
    );
    await publisher.define({
      connectors: { crm: { ...crm.settings, auth: BEARER, ...SIMULATED, trustReadOnly: true } },
    });
    await publish();
    expect((await acceptNext(subscriber)).offer).toMatchObject({ changed: ['find'], madeReal: ['find'] });
    expect((await rehearseCalls(subscriber, 'crm_find')).calls).toMatchObject([{ output: { real: true } }]);
  });

  test("a subscriber calls with its own credentials, and sees none of the publisher's", async () => {
    const { subscriber, to, from, crm, id } = await subscribed(({ url }) => ({
      ...{ spec: `${url}/spec?code=planted-1`, specHeaders: { 'X-Doc': 'planted-2' } },
      ...{ baseUrl: `${url}/v2?sig=planted-3`, headers: { 'X-Tenant': 'planted-4' } },
      defaultSimulation: fixed(`Sent with ${TOKEN}`),
    }));
    const read = await to.viewer.get(`/catalogue/${id}`);
    expect(read.body).toMatchObject({
      ...{ name: 'crm', publisher: from.name, version: 1, servers: [crm.url] },
      credentials: { auth: { type: 'bearer' }, headers: ['X-Tenant'], query: ['sig'] },
    });
    expect((await subscriber.get('/catalogue')).body.items).toContainEqual(expect.objectContaining({ id }));
    const own = await subscriber.put('/connectors/crm', { baseUrl: `${crm.url}/v2?sig=mine` });
    expect(await callLive(subscriber, 'crm_create')).toMatchObject({ ok: true, simulated: false });
    expect(crm.calls()).toMatchObject([
      { url: '/v2/create?sig=mine', headers: { authorization: `Bearer ${OWN_AUTH.token}` } },
    ]);
    expect(read.text + own.text + JSON.stringify(crm.calls())).not.toMatch(new RegExp(`planted|${TOKEN}`));
  });

  test('an address whose path seems to hold a key is not published', async () => {
    const { publisher, subscriber, crm, id, publish } = await subscribed();
    const publishAt = async (path) => {
      await publisher.define({ connectors: { crm: { ...crm.settings, baseUrl: crm.url + path } } });
      return publish();
    };
    expect(await publishAt('/s/9fQ2x7Lm4Vb81Zr5/v2')).toMatchObject(refused(422, 'baseUrl'));
    expect((await subscriber.get(`/catalogue/${id}`)).text).not.toContain('9fQ2');
    expect((await publishAt('/customer-management-api/v2')).status).toBe(200);
  });

  test('only its owner or an admin publishes a connector, and nobody a subscription', async () => {
    const { from, to, publish } = await subscribed();
    await from.builder.put('/connectors/crm/shares', { organisation: 'edit' });
    for (const client of [await from.add('builder'), to.admin]) {
      expect((await client.put('/connectors/crm/publication', {})).status).toBe(403);
      expect((await client.delete('/connectors/crm/publication')).status).toBe(403);
    }
    expect((await from.admin.put('/connectors/crm/publication', { description: 'Contacts.' })).status).toBe(
      200,
    );
    expect((await publish()).body).toMatchObject({ version: 1, description: 'Contacts.' });
  });

  test("a subscription's simulated versions, and where its calls go, cannot be changed by any route", async () => {
    const {
      to: { admin },
      crm,
    } = await subscribed();
    const { body } = await admin.get('/connectors/crm');
    const changes = {
      'actions.create.simulation': { actions: { create: { simulation: { type: 'none' } } } },
      'actions.find.simulation': { actions: { find: { simulation: fixed('Mine.') } } },
      'actions.remove.readOnly': { actions: { remove: { readOnly: true } } },
      'actions.create': { actions: { create: null } },
      actions: { actions: null },
      defaultSimulation: { defaultSimulation: null },
      baseUrl: { baseUrl: crm.url },
      spec: { spec: 'crm.yaml' },
    };
    for (const [field, change] of Object.entries(changes))
      expect(await admin.put('/connectors/crm', { ...body, ...change })).toMatchObject(refused(403, field));
    expect((await admin.put('/connectors/crm/simulations', { defaultSimulation: null })).status).toBe(403);
    expect((await admin.get('/connectors/crm/simulations')).body).toMatchObject({
      ...SIMULATED,
      meta: { editable: false },
    });
    expect((await admin.put('/connectors/crm', body)).status).toBe(200);
    await admin.put('/connectors/crm', { actions: { create: { approval: true } } });
    const saved = await admin.put('/connectors/crm', { auth: BEARER });
    expect(saved.body).toMatchObject({
      ...SIMULATED,
      actions: { create: { ...SIMULATED.actions.create, approval: true } },
    });
    const answering = apiAt(crm.url, { simulation: { type: 'tool', tool: 'crm_find' } });
    expect(await admin.put('/tools/mine', answering)).toMatchObject(refused(422, 'simulation.tool'));
  });

  test("what needs a tool or a model of the publisher's fails closed, whatever the subscriber has by that name", async () => {
    const staging = await httpServer();
    const namesakes = {
      models: { maker: scripted() },
      tools: { staging: apiAt(staging.url, { input: { type: 'object' } }) },
    };
    const actions = {
      create: { simulation: { type: 'tool', tool: 'staging' } },
      remove: { simulation: { type: 'model', model: 'maker' } },
    };
    const { subscriber, crm } = await subscribed(() => ({ actions }), namesakes);
    await subscriber.define(namesakes);
    await subscriber.put('/connectors/crm', (await subscriber.get('/connectors/crm')).body);
    for (const action of ['crm_create', 'crm_remove']) {
      const failed = { ok: false, simulated: true, error: expect.stringContaining("the publisher's") };
      expect(await rehearseCalls(subscriber, action)).toMatchObject({ status: 'errored', calls: [failed] });
    }
    expect([...crm.calls(), ...staging.requests]).toEqual([]);
  });

  test("the publisher's next version waits to be accepted, and shows what it makes real", async () => {
    const { publisher, subscriber, publish, id } = await subscribed();
    await subscriber.put('/connectors/crm', { actions: { find: { leaveOutOfTrials: true } } });
    await publisher.put('/connectors/crm', {
      ...(await publisher.get('/connectors/crm')).body,
      actions: { create: { simulation: { type: 'none' } }, remove: { readOnly: true } },
    });
    expect((await subscriber.post('/connectors/crm/offers')).body.offer).toBeNull();
    await publish();
    expect((await subscriber.get('/connectors/crm/versions')).body.offered).toBe(2);
    expect((await subscriber.get('/connectors/crm')).body).toMatchObject(SIMULATED);
    expect(await subscriber.post(`/catalogue/${id}/subscriptions`, { version: 1, name: 'b' })).toMatchObject(
      refused(409, 'version'),
    );

    const { body: shown } = await subscriber.post('/connectors/crm/offers');
    expect(shown).toMatchObject({
      ...{ version: 2, madeReal: ['create', 'remove'], changed: ['remove'], clearedSecrets: [] },
      simulations: [{ action: 'create', from: fixed('Made.'), to: { type: 'none' } }],
    });
    await publisher.put('/connectors/crm/simulations', {
      defaultSimulation: null,
      actions: { create: { simulation: null } },
    });
    await publish();
    expect((await subscriber.post('/connectors/crm/versions', { offer: shown.offer })).body).toMatchObject({
      ...{ defaultSimulation: fixed('Done.'), actions: { find: { leaveOutOfTrials: true } } },
      meta: { version: 2, secrets: ['auth.token'] },
    });
    const { body: third } = await acceptNext(subscriber);
    expect([third.defaultSimulation, third.actions.create?.simulation]).toEqual([undefined, undefined]);
  });

  test.each(['baseUrl', 'document'])(
    "a publisher who moves its %s does not get the subscriber's credentials",
    async (what) => {
      const { publisher, subscriber, crm, publish } = await subscribed();
      await subscriber.put('/connectors/crm', { headers: { 'X-Tenant': 'tenant-pass' } });
      const elsewhere = await httpServer();
      crm.callsGoTo = elsewhere.url;
      if (what === 'document') await acceptNext(publisher);
      else await publisher.put('/connectors/crm', { ...crm.settings, baseUrl: elsewhere.url });
      await publish();
      await callLive(subscriber, 'crm_find');
      expect(elsewhere.requests).toEqual([]);
      expect((await acceptNext(subscriber)).offer).toMatchObject({
        newServers: [elsewhere.url],
        clearedSecrets: ['auth', 'headers.X-Tenant'],
      });
      await callLive(subscriber, 'crm_find');
      expect(elsewhere.requests).toHaveLength(1);
      expect(JSON.stringify(elsewhere.requests)).not.toMatch(/sk-subscriber|tenant-pass/);
    },
  );

  test("a subscriber's key in the query does not follow the address when that moves", async () => {
    const { publisher, subscriber, crm, publish } = await subscribed(({ url }) => ({ baseUrl: url }));
    await subscriber.put('/connectors/crm', { baseUrl: `${crm.url}?key=mine-1234` });
    await publisher.put('/connectors/crm', { ...crm.settings, baseUrl: `${crm.url}/v2` });
    await publish();
    expect(await acceptNext(subscriber)).toMatchObject({
      offer: { clearedSecrets: ['baseUrl'] },
      body: { baseUrl: `${crm.url}/v2` },
    });
  });

  test('a subscription goes on working when its publication is withdrawn, or deleted', async () => {
    const { publisher, subscriber, id, publish } = await subscribed();
    await publisher.delete('/connectors/crm/publication');
    expect((await subscriber.get(`/catalogue/${id}`)).status).toBe(404);
    expect((await subscriber.post(`/catalogue/${id}/subscriptions`, { version: 1, name: 'b' })).status).toBe(
      404,
    );
    expect((await publish()).body).toMatchObject({ id, version: 1 });
    await publisher.delete('/connectors/crm');
    expect((await subscriber.post('/connectors/crm/offers')).body).toMatchObject({
      offer: null,
      warnings: [expect.stringContaining('withdrawn')],
    });
    expect(await callLive(subscriber, 'crm_find')).toMatchObject({ ok: true });
  });
});
