import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import { documentWith } from '../../../test/openapi.ts';
import { storesFor } from '../../../test/server.ts';
import { acceptNext, BEARER, callLive, crmServer, refused, TOKEN } from '../../../test/server-connectors.ts';
import { apiAt, finishedRun, project, scripted } from '../../../test/server-runs.ts';
import { httpServer, sendJson } from '../../../test/servers.ts';
import { writeEntry } from '../../platform/entries/entry.ts';

const [store] = await storesFor('secrets on the server');

const echoServer = () => httpServer(({ url, headers }, response) => sendJson(response, { url, headers }));

describe('secrets that no name gives away', () => {
  const site = store.shared();

  test("a header's value is secret unless it is said not to be, and a saved one cannot be made visible", async () => {
    const [api, { builder }] = [await echoServer(), await site().organisation()];
    const plain = { value: 'acct_93k2PqL0', secret: false };
    const headers = { 'X-Acceso': 'planted-7f3a', 'X-Region': 'Madrid', 'X-Account': plain };
    await builder.define({ tools: { look: { type: 'http', url: api.url, headers } } });
    const { body: read } = await builder.get('/tools/look');
    expect([read.headers, read.meta.secrets]).toEqual([
      { 'X-Account': plain },
      ['headers.X-Acceso', 'headers.X-Region'],
    ]);
    expect((await builder.get('/project')).body.tools.look.headers).toEqual({
      'X-Acceso': '${LOOK_HEADERS_X_ACCESO}',
      'X-Region': '${LOOK_HEADERS_X_REGION}',
      'X-Account': plain,
    });

    const unveiled = { ...read, headers: { 'X-Acceso': { value: '[secret]', secret: false } } };
    expect(await builder.put('/tools/look', unveiled)).toMatchObject(refused(422, 'headers.X-Acceso.value'));
    await builder.put('/tools/look', { ...read, description: 'Changed.' });
    const { output } = await callLive(builder, 'look', '');
    expect(api.requests[0].headers).toMatchObject({ 'x-acceso': 'planted-7f3a', 'x-account': plain.value });
    expect(output.headers).toMatchObject({
      'x-acceso': '[secret]',
      'x-region': 'Madrid',
      'x-account': plain.value,
    });
  });

  test('a marked part of an address is write-only, stays secret wherever it is moved, and goes to no other host', async () => {
    const [api, { builder }] = [await echoServer(), await site().organisation()];
    const save = (url) => builder.put('/tools/bot', { type: 'http', url });
    const sent = async () => {
      expect(JSON.stringify(await callLive(builder, 'bot', 'x'))).not.toContain('planted');
      return api.requests.at(-1).url;
    };
    expect((await save(`${api.url}/bot[secret:planted]/send?key=planted-2`)).body.url).toBe(
      `${api.url}/bot[secret]/send?key=[secret]`,
    );
    expect(await sent()).toBe('/botplanted/send?key=planted-2&input=x');
    expect((await builder.get('/project')).body.tools.bot.url).toBe(
      `${api.url}/bot\${BOT_URL}/send?key=\${BOT_URL_2}`,
    );

    // The mark that is left keeps its own secret, and not that of the first.
    await save(`${api.url}/bot[secret:planted-3]/send?key=[secret]`);
    expect(await sent()).toBe('/botplanted-3/send?key=planted-2&input=x');
    const moved = `${api.url}/a[secret]b?q=[secret]`;
    expect((await save(moved)).body.url).toBe(moved);
    expect(await sent()).toBe('/aplanted-3b?q=planted-2&input=x');

    for (const url of [
      'https://other.example/a[secret]b?q=[secret]',
      `${api.url}/[secret:abc]`,
      `${api.url}/[secret:open`,
    ])
      expect(await save(url), url).toMatchObject(refused(422, 'url'));
  });

  test('a key in an address stays out of the transcript, as it is shown and as it is stored', async () => {
    const [api, { builder }] = [await echoServer(), await site().organisation()];
    const tools = { bot: apiAt(`${api.url}/bot[secret:123:planted]/send?key=planted-2`) };
    await builder.define(project({ model: scripted(['bot']), tools }));
    const { id, path } = await finishedRun(builder);
    expect(api.requests).toMatchObject([{ url: '/bot123:planted/send?key=planted-2' }]);
    const { db } = await site().platform();
    const stored = await db.selectFrom('attempts').selectAll().where('run_id', '=', id).execute();
    const shown = await builder.get(`${path}/attempts/0/transcript`);
    for (const text of [stored[0].transcript, shown.text])
      expect(text).toContain('/bot[secret]/send?key=[secret]');
    expect(JSON.stringify([stored, shown.text])).not.toContain('planted');
  });

  test.each([
    ['a whole address', (url) => `${url}/spec/planted/v1`, '/spec/planted/v1/find'],
    ['a path', () => '/spec/planted', '/spec/planted/find'],
  ])(
    "a key that a document's server repeats as %s stays out of the lock file",
    async (_, serverAt, called) => {
      const [crm, { builder }] = [await crmServer(['get', 'find']), await site().organisation()];
      crm.callsGoTo = serverAt(crm.url);
      await builder.define({
        connectors: { crm: { type: 'openapi', spec: `${crm.url}/spec/[secret:planted]/docs/api.json` } },
      });
      expect((await builder.get('/project/lock')).text).toMatch(/^(?!.*planted).*"find"/s);
      await callLive(builder, 'crm_find');
      expect(crm.requests.at(-1).url).toBe(called);
    },
  );

  test('another document with the same servers keeps the credentials, and one with other servers gets none', async () => {
    const [api, { builder }] = [await echoServer(), await site().organisation()];
    const upload = (name, ...operations) =>
      builder.put(
        `/files/${name}`,
        JSON.stringify({ ...documentWith(...operations), servers: [{ url: api.url }] }),
      );
    await upload('crm.json', ['get', 'find']);
    await upload('crm-2.json', ['get', 'find'], ['post', 'add']);
    const headers = { 'X-Acceso': 'planted-7f3a' };
    await builder.define({
      connectors: { crm: { type: 'openapi', spec: 'upload:crm.json', auth: BEARER, headers } },
    });
    const change = async (more) =>
      builder.put('/connectors/crm', { ...(await builder.get('/connectors/crm')).body, ...more });

    await change({ spec: 'upload:crm-2.json' });
    expect((await acceptNext(builder)).offer).toMatchObject({ added: ['add'], clearedSecrets: [] });
    await change({ baseUrl: `${api.url}/v2` });
    await callLive(builder, 'crm_add');
    expect(api.requests).toMatchObject([
      { headers: { authorization: `Bearer ${TOKEN}`, 'x-acceso': 'planted-7f3a' } },
    ]);

    // A relative server starts at the document's address, so here it is the document that says where calls go.
    const [first, second] = [await crmServer(['get', 'find']), await crmServer(['get', 'find'])];
    await builder.define({ connectors: { near: { ...first.settings, auth: BEARER } } });
    expect((await builder.put('/connectors/near', second.settings)).body.meta.secrets).toEqual([]);
  });
});

test("a key in the address of the operator's tool is hidden, also in a store that had loaded it as plain", async () => {
  const [api, site] = [await echoServer(), await store.site()];
  const tools = {
    bot: { type: 'http', url: '${API}/bot${TOKEN}/send' },
    hook: { type: 'http', url: '${HOOK}' },
  };
  const flags = ['-p', join(folderWith({ 'ensayo.yaml': { tools } }).folder, 'ensayo.yaml')];
  const env = { API: api.url, TOKEN: '123:planted', HOOK: `${api.url}/services/planted0b7Xq` };
  await (await site.serve(flags, env)).stop();
  const { id, admin } = await site.organisation('default');
  const { workspaces, sealer } = await site.platform();
  await workspaces.change(id, (trx, workspace) =>
    writeEntry(trx, id, { ...workspace.get('tools', 'bot'), variables: [], revision: 2 }, sealer),
  );

  await site.serve(flags, env);
  const { body } = await admin.get('/tools');
  expect(body.items.map(({ url }) => url)).toEqual([
    `${api.url}/bot[secret]/send`,
    `${api.url}/services/[secret]`,
  ]);
  const answers = [
    await admin.get('/project'),
    await callLive(admin, 'bot', ''),
    await callLive(admin, 'hook', ''),
  ];
  expect(JSON.stringify(answers)).not.toContain('planted');
  expect(api.requests[0].url).toContain('/bot123:planted/send');
});
