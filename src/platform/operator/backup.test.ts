import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { oneStep } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { eventually } from '../../../test/databases.ts';
import { clientOf, storesFor } from '../../../test/server.ts';
import { tablesIn } from '../store/introspection.ts';

const stores = await storesFor('backups');

const AWKWARD = 'NUL \0, half a pair \ud83d, and a line\u2028separator';
const PROJECT = {
  models: { main: { provider: 'scripted', replies: [`<final_answer>${AWKWARD}</final_answer>`] } },
  agents: { support: { model: 'main', tools: ['calculator'], instructions: AWKWARD } },
  tools: {
    refund: { type: 'http', url: 'https://shop.example', auth: { type: 'bearer', token: 'planted' } },
  },
  evaluations: { checks: { agent: 'support', schedule: 'nightly', scenarios: [oneStep()] } },
};

async function everyRow(site) {
  const { db, kind } = await site.platform();
  const rows = {};
  for (const { name, columns } of await tablesIn(db, kind))
    rows[name] = (await db.selectFrom(name).select(columns).execute())
      .map((row) => JSON.stringify(row))
      .sort();
  return rows;
}

const newFile = () => join(folderWith().folder, 'store.backup');

test.each(stores.map((from, index) => ({ from, to: stores.at(index - 1) })))(
  'a backup of $from.name in use restores every row to $to.name, where unfinished work goes on',
  async ({ from, to }) => {
    const [first, second, file] = [await from.site(), await to.site(), newFile()];
    await first.serve(['--no-worker']);
    const { admin } = await first.organisation();
    await admin.define(PROJECT);
    const bytes = Buffer.from('create table notes (text); -- señal');
    expect((await admin.put('/files/seed.sql', bytes)).status).toBe(200);
    const { id } = (await admin.post('/evaluations/checks/runs')).body;

    const saved = await first.run(['admin', 'backup', file]);
    expect(saved).toMatchObject({ code: 0, stderr: expect.stringContaining('The key is not in the backup') });
    expect(gunzipSync(readFileSync(file)).toString()).not.toContain('planted');
    expect(await second.run(['admin', 'restore', file])).toMatchObject({ code: 0 });
    expect(await everyRow(second)).toEqual(await everyRow(first));

    const again = clientOf((await second.serve()).url, admin.headers);
    await eventually(async () => expect((await again.get(`/runs/${id}`)).body.status).toBe('finished'));
    expect((await again.get('/agents/support')).body.instructions).toBe(AWKWARD);
    // The foreign keys hold again: an evaluation's schedule goes with its organisation.
    const { db } = await second.platform();
    await db.deleteFrom('organisations').execute();
    expect(await db.selectFrom('schedules').selectAll().execute()).toEqual([]);
  },
);

test.each(stores)('$name takes a backup whole or not at all, and only while it is empty', async (store) => {
  const [first, second, file] = [await store.site(), await store.site(), newFile()];
  expect(await first.run(['admin', 'backup', file])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no store'),
  });
  await first.organisation();
  await first.run(['admin', 'backup', file]);
  const whole = readFileSync(file);
  const edited = (from, to) => gzipSync(gunzipSync(whole).toString().replace(from, to));
  async function refusal(bytes, env, site = second) {
    const copy = newFile();
    writeFileSync(copy, bytes);
    const result = await site.run(['admin', 'restore', copy, '--json'], env);
    expect(result.code).toBe(2);
    return result.json().error.code;
  }

  expect(await refusal(whole.subarray(0, -4))).toBe('damaged_backup');
  expect(await refusal(edited(/\{"rows".*\n/, ''))).toBe('damaged_backup');
  expect(await refusal(edited(/("table":"organisations".*\n\[")/, '$1x'))).toBe('cannot_restore');
  expect(await refusal(edited('"format":1', '"format":2'))).toBe('unknown_format');
  expect(await refusal(edited('"storeFormat":', '"storeFormat":99'))).toBe('unknown_format');
  expect(await refusal(whole, { ENSAYO_SECRET: 'another' })).toBe('wrong_secret');
  expect(await refusal(whole, {}, first)).toBe('store_not_empty');
  await second.serve();
  expect(await refusal(whole)).toBe('store_in_use');
  await second.server.stop('SIGTERM');
  expect(await second.run(['admin', 'restore', file])).toMatchObject({ code: 0 });
  expect(await everyRow(second)).toEqual(await everyRow(first));
});

test('a backup replaces no file that is not one', async () => {
  const site = await stores[0].site();
  await site.organisation();
  const { code, stderr } = await site.run(['admin', 'backup', join(site.place.folder, 'ensayo.db')]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('is no backup') });
});
