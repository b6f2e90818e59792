/** Files that the first release stored. They are never made again: every later release has to open them as they are. */
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import pg from 'pg';
import { describe, expect, test } from 'vitest';
import { createAgent, defineTool, scriptedModel } from '../../src/index.ts';
import { folderWith } from '../cli.ts';
import { PASSWORD } from '../people.ts';
import { clientOf, SECRET, storesFor } from '../server.ts';
import { reaching } from '../server-runs.ts';
import { httpServer } from '../servers.ts';

const stores = await storesFor('stores of the first release');

/** The stores were made with a key that is now refused as weak. */
const FIRST_KEY = { ENSAYO_SECRET: 'a key for tests' };

const sample = (name) => join(import.meta.dirname, 'format-1', name);

function sampleProject() {
  const made = folderWith();
  cpSync(sample('project'), made.folder, { recursive: true });
  return made;
}

test('a project file, its lock file and its replay file', async () => {
  const { stdout } = await sampleProject().ensayo(['eval', '--json', '--replay', 'replay.jsonl']);
  expect(JSON.parse(stdout)).toMatchObject({ summary: { total: 2, passed: 2 }, replayed: true });
  expect((await sampleProject().ensayo(['tools'])).stdout).toContain('crm_createContact');
});

test('a replay file that was recorded with another prompt says so, and can be recorded again', async () => {
  const { folder, ensayo } = sampleProject();
  const project = join(folder, 'ensayo.yaml');
  // Without a prompt of its own, the agent has this release's built-in one.
  writeFileSync(project, readFileSync(project, 'utf8').replace(/^ +prompt: .*\n/m, ''));
  const { code, stdout } = await ensayo(['eval', '--replay', 'replay.jsonl']);
  expect(code).toBe(3);
  expect(stdout).toMatch(/What changed: the prompt\. Recorded: .* Now: .*another release of Ensayo/);
  expect(stdout).toContain('To record it again, run with --record replay.jsonl in place of --replay.');
  for (const flag of ['--record', '--replay'])
    expect((await ensayo(['eval', flag, 'replay.jsonl'])).code).toBe(0);
});

test('a replay file with no results of real calls says so, calls nothing, and can be recorded again', async () => {
  const { folder, ensayo } = sampleProject();
  const [project, crm] = [join(folder, 'ensayo.yaml'), await httpServer()];
  const withRealCrm = readFileSync(project, 'utf8')
    .replace('https://crm.example', crm.url)
    .replace(/simulation: \{ type: fixed, json: \{ id: 7 \} \}/, 'readOnly: true');
  writeFileSync(project, withRealCrm);
  const { code, stdout } = await ensayo(['eval', '--replay', 'replay.jsonl']);
  expect([code, crm.requests]).toEqual([3, []]);
  expect(stdout).toMatch(
    /What changed: the recording has no real call to "crm_createContact".*earlier release/,
  );
  await ensayo(['eval', '--record', 'replay.jsonl', '--failed']);
  const replayed = await ensayo(['eval', '--replay', 'replay.jsonl', '--json']);
  expect([replayed.json().summary.passed, crm.requests.length]).toEqual([2, 1]);
});

test('a run file', async () => {
  const { folder, ensayo } = sampleProject();
  const whole = JSON.parse(readFileSync(sample('run.json'), 'utf8'));
  mkdirSync(join(folder, '.ensayo/runs'), { recursive: true });
  cpSync(sample('run.jsonl'), join(folder, `.ensayo/runs/${whole.id}.jsonl`));
  expect((await ensayo(['show', whole.id, '--json'])).json()).toMatchObject(whole);
  expect((await ensayo(['show', whole.id, '--transcript'])).stdout).toContain(
    'This attempt has no transcript.',
  );
  expect((await ensayo(['show', whole.id, '--transcript', '--json'])).stderr).toContain(
    'no transcript for 2 attempts',
  );
  expect((await ensayo(['eval', '--replay', 'replay.jsonl', '--baseline', sample('run.json')])).code).toBe(0);
});

test('a paused step', async () => {
  const refund = defineTool({ name: 'refund', approval: true, run: (id) => `refunded ${id}` });
  const model = scriptedModel({ replies: ['<tool>refund</tool><tool_input>A-1</tool_input>', 'Done.'] });
  const pending = JSON.parse(readFileSync(sample('paused-step.json'), 'utf8'));
  expect(await createAgent({ model, tools: [refund] }).resume(pending, { approved: true })).toMatchObject({
    output: 'Done.',
    toolsUsed: [{ output: 'refunded A-1' }],
  });
});

describe.each(stores)('$name', (store) => {
  async function expectWhole(site) {
    const changed = await site.run(['admin', 'change-key'], { ...FIRST_KEY, ENSAYO_NEW_SECRET: SECRET });
    expect(changed).toMatchObject({ code: 0 });
    await site.serve();
    const { key, answers } = JSON.parse(readFileSync(sample('store.json'), 'utf8'));
    const admin = clientOf(site.url, { authorization: `Bearer ${key}` });
    for (const [path, answer] of Object.entries(answers))
      expect((await admin.get(path)).body, path).toMatchObject(answer);
    const [run] = (await admin.get('/runs')).body.items;
    expect(await admin.get(`/runs/${run.id}/attempts/0/transcript`)).toMatchObject({
      status: 404,
      body: { code: 'no_transcript', detail: expect.stringContaining('This attempt has no transcript.') },
    });
    expect(
      (await site.nobody.post('/api/auth/sign-in', { email: 'owner@example.com', password: PASSWORD }))
        .status,
    ).toBe(200);

    const [{ id, stepId }] = (await admin.get('/approvals?status=waiting')).body.items;
    expect((await admin.post(`/approvals/${id}/approve`)).status).toBe(200);
    await reaching(admin, `/steps/${stepId}`, {
      status: 'answered',
      toolsUsed: [{ output: [{ refunded: 1 }] }],
    });
  }

  test('a store', async () => {
    const site = await store.site();
    if (site.place.kind === 'sqlite')
      writeFileSync(join(site.place.folder, 'ensayo.db'), gunzipSync(readFileSync(sample('sqlite.db.gz'))));
    else {
      const client = new pg.Client(site.place.url);
      await client.connect();
      await client
        .query(String(gunzipSync(readFileSync(sample('postgres.sql.gz')))))
        .finally(() => client.end());
    }
    expect(await site.run(['serve', '--port', '0'], FIRST_KEY)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('ensayo admin change-key'),
    });
    await expectWhole(site);
  });

  test('a backup', async () => {
    const site = await store.site();
    expect(await site.run(['admin', 'restore', sample('store.backup')], FIRST_KEY)).toMatchObject({
      code: 0,
    });
    await expectWhole(site);
  });
});
