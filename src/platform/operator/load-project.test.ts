import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { ID_INPUT, oneStep } from '../../../test/agents.ts';
import { folderWith, ROOT } from '../../../test/cli.ts';
import { storesFor } from '../../../test/server.ts';
import { httpServer } from '../../../test/servers.ts';

const stores = await storesFor("the operator's project");
const [embedded] = stores;

const MODELS = { main: { provider: 'scripted', replies: ['Done.'] } };
const api = (settings = {}) => ({ type: 'http', url: 'https://shop.example/a', ...settings });
const auditOf = async (site) => (await site.platform()).db.selectFrom('audit').selectAll().execute();

function projectWith(project, files = {}) {
  const { folder } = folderWith({ 'ensayo.yaml': project, ...files });
  const file = join(folder, 'ensayo.yaml');
  return { folder, flags: ['--project', file], write: (next) => writeFileSync(file, stringify(next)) };
}

describe.each(stores)('$name', (store) => {
  test("loading again changes what only the operator has saved, and undoes nothing of the app's", async () => {
    const site = await store.site();
    const projectOf = (description, more = {}) => ({
      models: MODELS,
      tools: {
        ...Object.fromEntries(['edited', 'revived', 'changed'].map((name) => [name, api({ description })])),
        deleted: api(),
        same: api({ simulation: { type: 'tool', tool: 'later' } }),
        ...more,
      },
      agents: { broken: { model: 'main', tools: ['deleted'], instructions: description } },
    });
    const project = projectWith(projectOf('first', { gone: api() }));
    // Only PostgreSQL takes several servers.
    await Promise.all(Array.from({ length: site.place.url ? 2 : 1 }, () => site.serve(project.flags)));
    const { admin, builder } = await site.organisation('default');
    expect((await auditOf(site)).filter(({ action }) => action === 'tool.created')).toHaveLength(6);
    expect((await builder.put('/tools/edited', api())).status).toBe(403);
    await admin.define({ tools: { edited: api({ description: 'ours' }) } });
    for (const name of ['deleted', 'revived']) await admin.delete(`/tools/${name}`);

    await site.server.stop();
    project.write(projectOf('second', { later: api({ url: 'https://shop.example/b' }) }));
    const { stderr } = await site.serve(project.flags);
    const { items } = (await admin.get('/tools')).body;
    expect(items.map(({ name, description }) => [name, description])).toEqual([
      ['changed', 'second'],
      ['edited', 'ours'],
      ['gone', undefined],
      ['later', undefined],
      ['revived', 'second'],
      ['same', undefined],
    ]);
    expect((await admin.get('/project')).body.tools.same.simulation.tool).toBe('later');
    expect((await admin.get('/agents/broken')).body.instructions).toBe('first');
    for (const words of [
      'edited was saved in',
      'deleted was deleted',
      'gone is no longer',
      'broken does not fit',
    ])
      expect(stderr).toContain(words);

    const before = await auditOf(site);
    await site.server.stop();
    await site.serve(project.flags);
    expect(await auditOf(site)).toEqual(before);
    expect((await admin.get('/tools')).body.items).toEqual(items);
  });
});

test('variables are read where a command would read them, and only this organisation reaches its hosts', async () => {
  const [site, shop] = [await embedded.site(), await httpServer()];
  const document = {
    openapi: '3.0.0',
    servers: [{ url: shop.url }],
    paths: { '/contacts': { get: { operationId: 'list', responses: {} } } },
  };
  const project = projectWith(
    {
      models: { ...MODELS, hosted: { provider: 'openai', model: 'small' } },
      tools: {
        ask: { type: 'agent', agent: 'inner' },
        order: api({
          url: '${SHOP}/orders?sig=${SIGN}',
          headers: { 'X-Team': '${TEAM}', 'X-Raw': '$${TEAM}' },
        }),
        refund: api({
          url: '${SHOP}/refunds',
          description: '${TEAM}',
          auth: { type: 'bearer', token: '${UNSET}' },
          simulation: { type: 'fixed', text: '${TEAM}' },
        }),
        local: { type: 'sql', connection: 'postgres:///shop' },
        own: { type: 'module', path: 'tools.mjs', input: ID_INPUT },
      },
      connectors: { crm: { type: 'openapi', spec: 'crm.yaml' } },
      agents: {
        outer: { model: 'main', tools: ['ask'] },
        inner: { model: 'main', tools: ['refund', 'crm'] },
        theirs: { type: 'external', command: ['agent'], env: { STRIPE: '${STRIPE}' } },
      },
      evaluations: {
        listed: { agent: 'outer', scenarios: [oneStep()], notify: { webhook: '${SHOP}/hook' } },
        filed: { agent: 'outer', scenarios: 'cases.csv' },
      },
    },
    {
      '.env': 'SIGN=planted-signature\nSTRIPE=9fQ2x7Lm4Vb81Zr5',
      'crm.yaml': document,
      'tools.mjs': 'export default ({ id }) => `got ${id}`;',
      'cases.csv': 'name,say,contains\nfirst,Say ${TEAM},Done\n',
    },
  );
  const env = { SHOP: shop.url, TEAM: 'planted-team', OPENAI_API_KEY: 'planted-key' };
  const server = await site.serve(project.flags, env);
  const [{ admin }, other] = [await site.organisation('default'), await site.organisation()];
  const call = async (client, tool, input = 'x') =>
    (await client.post(`/tools/${tool}/call`, { input })).body;

  expect(server.stderr).toContain('tools/local: its database cannot be reached');
  expect((await call(admin, 'local', 'select 1')).error).toContain('A socket cannot be used');
  expect(server.stderr).toContain('tools/refund: UNSET is not set');
  expect(await call(admin, 'refund')).toMatchObject({ ok: false, error: expect.stringContaining('UNSET') });
  await other.admin.define({ tools: { order: api({ url: shop.url }) } });
  expect((await call(other.admin, 'order')).error).toContain('--allow-host');
  expect(shop.requests).toEqual([]);

  expect(await call(admin, 'order')).toMatchObject({ ok: true });
  expect(await call(admin, 'crm_list', {})).toMatchObject({ ok: true });
  expect(await call(admin, 'own', { id: '7' })).toMatchObject({ output: 'got 7' });
  expect(await call(admin, 'own', { id: '9fQ2x7Lm4Vb81Zr5' })).toMatchObject({ output: 'got [secret]' });
  expect(shop.requests[0]).toMatchObject({
    url: '/orders?sig=planted-signature&input=x',
    headers: { 'x-team': 'planted-team', 'x-raw': '${TEAM}' },
  });
  const refund = (await admin.get('/tools/refund')).body;
  expect(refund).toMatchObject({ description: '${TEAM}', simulation: { text: '${TEAM}' } });
  expect((await admin.get('/evaluations/filed')).body.scenarios).toMatchObject([
    { name: 'first', steps: [{ say: 'Say ${TEAM}' }] },
  ]);
  expect((await admin.get('/models/hosted')).body.meta.secrets).toEqual(['apiKey']);
  const shown = await Promise.all(['/tools', '/models', '/project'].map((path) => admin.get(path)));
  expect([server.stderr, ...shown.map(({ text }) => text)].join()).not.toContain('planted');
});

test.each([
  ['a typo', 'tools:\n  a:\n    type: http\n    urll: x\n', /ensayo\.yaml:\d: tools\.a/, false],
  [
    'a name that cannot be stored',
    'models:\n  a: { provider: local }\n  " b": { provider: local }\n',
    /ensayo\.yaml:3/,
    true,
  ],
  [
    'a webhook that is no address, unlike one whose variable is not set',
    stringify({
      models: MODELS,
      agents: { clerk: { model: 'main', tools: ['calculator'] } },
      evaluations: {
        unset: { agent: 'clerk', scenarios: [oneStep()], notify: { webhook: '${NO_SUCH_WEBHOOK}' } },
        wrong: { agent: 'clerk', scenarios: [oneStep()], notify: { webhook: 'chat.example' } },
      },
    }),
    /ensayo\.yaml:\d+: evaluations\.wrong\.notify\.webhook/,
    true,
  ],
])(
  'a project with %s is refused with its line, and none of it is stored',
  async (_, text, place, isOpened) => {
    const site = await embedded.site();
    const { code, stdout, stderr } = await site.run(['serve', '--port', '0', ...projectWith(text).flags]);
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
    expect(stderr).toMatch(place);
    expect(existsSync(join(site.place.folder, 'ensayo.db'))).toBe(isOpened);
    expect(await (await site.platform()).db.selectFrom('organisations').selectAll().execute()).toEqual([]);
  },
);

test.each(['shop', 'database', 'price-research'])('the example "%s" loads', async (example) => {
  const site = await embedded.site();
  await site.serve(['--project', join(ROOT, 'examples', example)]);
  const { viewer } = await site.organisation('default');
  expect((await viewer.get('/evaluations')).body.items[0].scenarioCount).toBeGreaterThan(0);
});
