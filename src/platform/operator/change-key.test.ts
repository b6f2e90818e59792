import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import { personIn } from '../../../test/people.ts';
import { clientOf, SECRET, storesFor } from '../../../test/server.ts';
import { httpServer, sendJson } from '../../../test/servers.ts';
import { createLog } from '../log.ts';
import { openPlatform } from '../platform.ts';
import { writeMeta } from '../store/meta.ts';
import { Sealer } from '../store/sealing.ts';
import { connect } from '../store/store.ts';
import { KEY_PROOF } from '../store/store-key.ts';

const stores = await storesFor('changing the key');

const NEW_KEY = 'e3b1c0a97d5f42688c1f0b7a9d3e5c21';
const ALPHABET = 'abcdefghijklmnopqrstuvwxyz';
const CHANGE = ['admin', 'change-key', '--json'];
const open = (site, secret) => openPlatform({ place: site.place, secret, log: createLog('silent') });
const codeOf = async (result) => (await result).json().error?.code;

test.each(stores)('a new store on $name refuses a key that could be guessed', async (store) => {
  const site = await store.site();
  const sequences = [ALPHABET, 'ZYXWVUTSRQPONMLKJIHGFEDCBA', 'qwertyuiopasdfghjkl0123456789'];
  for (const weak of [
    'a',
    'changeme',
    'x'.repeat(64),
    'my-password-'.repeat(4),
    ' '.repeat(30),
    ...sequences,
  ])
    await expect(open(site, weak), weak).rejects.toThrow(/too easy to guess.*openssl rand/);
  await (await open(site, NEW_KEY)).close();
});

test.each(stores)('$name moves to a new key whole, or not at all', async (store) => {
  const api = await httpServer((_request, response) => sendJson(response, {}));
  const tool = { type: 'http', url: api.url, auth: { type: 'bearer', token: 'planted-token' } };
  const project = join(
    folderWith({ 'ensayo.yaml': { tools: { kept: tool, dropped: tool } } }).folder,
    'ensayo.yaml',
  );
  const site = await store.site();
  await site.serve(['-p', project]);
  const organisation = await site.organisation('default');
  const { admin } = organisation;
  const person = await personIn(site, organisation, 'admin');
  await admin.put('/files/seed.sql', Buffer.from('create table notes (text); -- señal'));
  await admin.delete('/tools/dropped');
  const { etag } = (await admin.get('/tools/kept')).body.meta;
  const change = (env) => site.run(CHANGE, { ENSAYO_NEW_SECRET: NEW_KEY, ...env });

  expect(await codeOf(change())).toBe('store_in_use');
  await site.server.stop('SIGTERM');
  await (await site.platform()).close();
  expect(await codeOf(change({ ENSAYO_SECRET: 'another' }))).toBe('wrong_secret');
  expect(await codeOf(change({ ENSAYO_NEW_SECRET: 'short' }))).toBe('weak_secret');

  // A table that comes last, and cannot be written, makes the change fail when all else has been done.
  const before = await open(site, SECRET);
  const sealed = sql.lit(before.sealer.seal('fixed'));
  await sql`create table zz (value text check (value = ${sealed}))`.execute(before.db);
  await sql`insert into zz values (${sealed})`.execute(before.db);
  await before.close();
  expect((await change()).code).toBe(2);
  const { db } = await connect(site.place, () => {});
  await sql`drop table zz`.execute(db).finally(() => db.destroy());

  expect(await change()).toMatchObject({ code: 0, stderr: expect.stringContaining('Earlier backups') });
  await expect(open(site, SECRET)).rejects.toThrow('another key');
  await site.serve(['-p', project], { ENSAYO_SECRET: NEW_KEY });
  expect((await admin.post('/tools/kept/call', { input: '' })).body.ok).toBe(true);
  expect(api.requests).toMatchObject([{ headers: { authorization: 'Bearer planted-token' } }]);
  expect((await admin.get('/files/seed.sql/content')).text).toContain('señal');
  // Loading the project again still knows what it had loaded.
  expect((await admin.get('/tools/kept')).body.meta.etag).toBe(etag);
  expect((await admin.get('/tools/dropped')).status).toBe(404);
  expect((await clientOf(site.url, person.headers).get('/tools')).status).toBe(401);
});

test('an embedded store makes and keeps its new key, and finds it after a change that was cut short', async () => {
  const site = await stores[0].site();
  await (await open(site, SECRET)).close();
  const { keyFile } = (await site.run(CHANGE)).json();
  const key = readFileSync(keyFile, 'utf8');
  renameSync(keyFile, `${keyFile}.new`);
  writeFileSync(keyFile, SECRET);
  await (await open(site, undefined)).close();
  expect([readFileSync(keyFile, 'utf8'), existsSync(`${keyFile}.new`)]).toEqual([key, false]);
});

test('a store that already has a weak key says how to change it, and opens after the change', async () => {
  const site = await stores[0].site();
  const made = await open(site, SECRET);
  await writeMeta(made.db, KEY_PROOF, `salt.${new Sealer(ALPHABET, 'salt').derive('proof')}`);
  await made.close();
  await expect(open(site, ALPHABET)).rejects.toThrow('ensayo admin change-key');
  await site.run(CHANGE, { ENSAYO_SECRET: ALPHABET, ENSAYO_NEW_SECRET: NEW_KEY });
  await (await open(site, NEW_KEY)).close();
});
