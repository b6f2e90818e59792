/** A backup that the first release made, with the key "a", of definitions that it accepted and a save now refuses. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clientOf, SECRET, storesFor } from '../server.ts';

const stores = await storesFor('a store with settings that are now refused');

const sample = (name) => join(import.meta.dirname, 'format-1-lenient', name);
/** A connection is write-only, so a save that leaves it out has nothing to refuse. */
const STILL_SAVED = ['/models/main', '/tools/staging', '/tools/unknown_tls_mode'];

test.each(stores)('on $name, settings that a save now refuses are still there, unchanged', async (store) => {
  const site = await store.site();
  const weakKey = { ENSAYO_SECRET: 'a' };
  expect(await site.run(['admin', 'restore', sample('store.backup')], weakKey)).toMatchObject({ code: 0 });
  expect(await site.run(['admin', 'change-key'], { ...weakKey, ENSAYO_NEW_SECRET: SECRET })).toMatchObject({
    code: 0,
  });
  await site.serve();
  const { key, answers } = JSON.parse(readFileSync(sample('store.json'), 'utf8'));
  const admin = clientOf(site.url, { authorization: `Bearer ${key}` });

  for (const path of ['/tools', '/agents', '/evaluations', '/engine-room', '/project'])
    expect((await admin.get(path)).status, path).toBe(200);
  const accepted = [];
  for (const [path, answer] of Object.entries(answers)) {
    const { body } = await admin.get(path);
    expect(body, path).toMatchObject(answer);
    if ((await admin.put(path, body)).status !== 422) accepted.push(path);
  }
  expect(accepted).toEqual(STILL_SAVED);
});
