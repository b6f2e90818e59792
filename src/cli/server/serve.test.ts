import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { oneStep } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { eventually } from '../../../test/databases.ts';
import { clientOf, Site, storesFor } from '../../../test/server.ts';
import { closedUrl, httpServer, sendJson } from '../../../test/servers.ts';
import { serverLimits } from '../../definitions/limits.ts';
import { writeMeta } from '../../platform/store/meta.ts';

const stores = await storesFor('starting and stopping the server');
const [embedded] = stores;

const KEY = ['admin', 'key', '--org', 'shop', '--role', 'admin'];
const SERVE = ['serve', '--port', '0'];
const refused = (words) => ({ code: 2, stdout: '', stderr: expect.stringContaining(words) });
const logOf = ({ stderr }) =>
  stderr
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

describe.each(stores)('$name', (store) => {
  test('first starts at once make one store, whose keys work while the server runs', async () => {
    const site = await store.site();
    // The embedded store has to agree on a key of its own too.
    const env = site.place.folder ? { ENSAYO_SECRET: '' } : {};
    const [, ...early] = await Promise.all([site.serve([], env), site.run(KEY, env), site.run(KEY, env)]);
    for (const { stdout, stderr } of [...early, await site.run(KEY, env)]) {
      const client = clientOf(site.url, { authorization: `Bearer ${stdout.trim()}` });
      expect((await client.get('/tools')).status, stderr).toBe(200);
    }
  });

  test('a wrong key, no key, and a store of a later release are refused, and nothing changes', async () => {
    const site = await store.site();
    const { db } = await site.platform();
    expect(await site.run(SERVE, { ENSAYO_SECRET: 'another' })).toMatchObject(refused('another key'));
    expect(await site.run(SERVE, { ENSAYO_SECRET: '' })).toMatchObject(refused('Set ENSAYO_SECRET'));
    await writeMeta(db, 'format', '999');
    const before = await db.selectFrom('meta').selectAll().execute();
    for (const command of [SERVE, KEY])
      expect(await site.run(command)).toMatchObject(refused('later Ensayo'));
    expect(await db.selectFrom('meta').selectAll().execute()).toEqual(before);
    expect(await db.selectFrom('organisations').selectAll().execute()).toEqual([]);
    if (site.place.folder) expect(readdirSync(site.place.folder)).not.toContain('secret');
  });

  test('told to stop, it finishes the request under way, and has logged JSON lines without secrets', async () => {
    const site = await store.site();
    const server = await site.serve();
    const shop = await httpServer(async (request, response) => {
      server.child.kill('SIGTERM');
      await eventually(() => expect(server.stderr).toContain('Stopping'));
      sendJson(response, { echo: request.headers.authorization });
    });
    const { admin } = await site.organisation();
    await admin.define({
      tools: { slow: { type: 'http', url: shop.url, auth: { type: 'bearer', token: 'planted-token' } } },
    });
    expect((await admin.post('/tools/slow/call', { input: 'planted-input' })).body).toMatchObject({
      ok: true,
    });
    expect(await server.ended).toBe(0);
    expect(logOf(server)).toContainEqual(
      expect.objectContaining({ level: 'info', method: 'POST', status: 200 }),
    );
    expect(server.stderr).not.toMatch(new RegExp(`planted|${admin.key}`));
  });
});

test('a body of no stated length, as a proxy may send it, is read up to its limit', async () => {
  const site = await embedded.site();
  await site.serve();
  const { headers } = (await site.organisation()).admin;
  async function statusOf(text) {
    const body = new Blob([text]).stream();
    const address = `${site.url}/api/v1/builtins/calculator/simulation`;
    return (await fetch(address, { method: 'PUT', headers, body, duplex: 'half' })).status;
  }
  expect(await statusOf('{ "type": "none" }')).toBe(200);
  expect(await statusOf(' '.repeat(serverLimits.bodyBytes + 1))).toBe(413);
});

test('a port that is taken is named, with the flag that chooses another', async () => {
  const { port } = new URL((await httpServer()).url);
  const result = await (await embedded.site()).run(['serve', '--port', port]);
  expect(result).toMatchObject(refused('Choose another with --port'));
});

test('a database that cannot be reached is reported without its password', async () => {
  const url = `postgres://ensayo:planted@${new URL(await closedUrl()).host}/ensayo`;
  const result = await new Site({ kind: 'postgres', url }).run(SERVE);
  expect(result).toMatchObject(refused('Check --database'));
  expect(result.stderr).not.toContain('planted');
});

test("a tool's stray rejection is logged and survived, and its stray exception is logged before the end", async () => {
  const site = await embedded.site();
  const { folder } = folderWith({
    'ensayo.yaml': {
      tools: {
        rejects: { type: 'module', path: 'tools.mjs', export: 'rejects' },
        throws: { type: 'module', path: 'tools.mjs', export: 'throws' },
      },
    },
    'tools.mjs': `
      export const rejects = (text) => { Promise.reject(new Error('lost ' + text)); return 'done'; };
      export const throws = () => new Promise(() => setImmediate(() => { throw new Error('thrown'); }));`,
  });
  const server = await site.serve(['--project', folder]);
  const { admin } = await site.organisation('default');
  await admin.define({ models: { main: { provider: 'openai', model: 'small', apiKey: 'planted-key' } } });
  await admin.post('/tools/rejects/call', { input: 'planted-key' });
  await eventually(() => expect(server.stderr).toContain('lost [secret]'));
  expect((await site.nobody.get('/healthz')).status).toBe(200);

  await admin.post('/tools/throws/call', { input: 'x' }).catch(() => {});
  expect(await server.ended).toBe(3);
  await eventually(() => expect(logOf(server).at(-1).err).toContain('thrown'));
});

test.each(stores)(
  '--keep-runs deletes the runs that ended earlier from $name, and no others',
  async (store) => {
    const site = await store.site();
    await site.serve();
    const { admin } = await site.organisation();
    await admin.define({
      models: { main: { provider: 'scripted', replies: ['Done.'] } },
      agents: { support: { model: 'main', tools: ['calculator'] } },
      evaluations: { checks: { agent: 'support', scenarios: [oneStep()] } },
    });
    const { db } = await site.platform();
    async function runThatEnded(daysAgo) {
      const { id } = (await admin.post('/evaluations/checks/runs')).body;
      await eventually(async () => expect((await admin.get(`/runs/${id}`)).body.status).toBe('finished'));
      const finished_at = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
      await db.updateTable('runs').set({ finished_at }).where('id', '=', id).execute();
      return id;
    }
    const [, recent] = await Promise.all([runThatEnded(31), runThatEnded(29)]);
    await site.server.stop();
    const server = await site.serve(['--keep-runs', '30']);
    await eventually(() => expect(server.stderr).toContain('Deleted old runs'));
    expect((await admin.get('/evaluations/checks/runs')).body.items).toMatchObject([{ id: recent }]);
    expect(await db.selectFrom('attempts').select('run_id').execute()).toEqual([{ run_id: recent }]);
  },
);
