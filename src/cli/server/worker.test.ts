import { expect, test } from 'vitest';
import { oneStep } from '../../../test/agents.ts';
import { eventually } from '../../../test/databases.ts';
import { storesFor } from '../../../test/server.ts';
import { answer, modelServer } from '../../../test/servers.ts';

const [embedded] = await storesFor('the worker command');

test('a data folder has one server, and admin works beside it', async () => {
  const site = await embedded.site();
  const first = await site.serve();
  const [second, admin] = await Promise.all([
    site.run(['serve', '--port', '0']),
    site.run(['admin', 'key', '--org', 'shop', '--role', 'admin']),
  ]);
  expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining('Another Ensayo server') });
  expect(admin.code).toBe(0);
  await first.stop('SIGKILL');
  await site.serve();
  expect((await site.nobody.get('/healthz')).status).toBe(200);
});

test('a worker does not start inside a rehearsal', async () => {
  const site = await embedded.site();
  const { code, stderr } = await site.run(['worker'], { ENSAYO_REHEARSAL: '1' });
  expect([code, stderr]).toEqual([2, expect.stringContaining('rehearsal')]);
});

test('on the embedded store, a second worker stands by and takes over from one that is killed', async () => {
  const site = await embedded.site();
  const model = await modelServer([() => {}, answer('Done.')]);
  await site.serve(['--no-worker', '--allow-host', '127.0.0.1']);
  const { builder } = await site.organisation();
  await builder.define({
    models: { main: { provider: 'openai-compatible', baseUrl: model.baseUrl, model: 'test' } },
    agents: { clerk: { model: 'main', tools: ['calculator'] } },
    evaluations: { one: { agent: 'clerk', scenarios: [oneStep({ contains: 'Done' })] } },
  });
  const { id } = (await builder.post('/evaluations/one/runs')).body;
  const first = await site.start(['worker'], /worker is ready/);
  await site.start(['worker'], /waits to take over/);
  await eventually(() => expect(model.requests).toHaveLength(1));
  await first.stop('SIGKILL');
  const finished = { status: 'finished', summary: { total: 1, passed: 1 } };
  await eventually(async () => expect((await builder.get(`/runs/${id}`)).body).toMatchObject(finished));
});
