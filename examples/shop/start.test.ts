import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { folderWith, startNode } from '../../test/cli.ts';
import { SECRET, Site } from '../../test/server.ts';
import { reaching } from '../../test/server-runs.ts';
import { answer, httpServer, modelServer, sendJson } from '../../test/servers.ts';

// A copy, so that these runs are not among the user's own. It lies as deep as the example, for its relative imports.
mkdirSync('.ensayo', { recursive: true });
const copy = mkdtempSync(join('.ensayo', 'shop-'));
cpSync('examples/shop', copy, { recursive: true, filter: (path) => !/\.ensayo$|\.test\.ts$/.test(path) });
afterAll(() => rmSync(copy, { recursive: true }));
const START = join(copy, 'start.ts');

const start = (env, ...args) => startNode(['--import', 'tsx', START, ...args], { env });

test.each([[[]], [['eval']]])(
  'when the download fails, %j says how to go on, and runs nothing',
  async (args) => {
    const hub = await httpServer((_request, response) => sendJson(response, {}, 403));
    const env = { ENSAYO_MODEL: '', HF_ENDPOINT: hub.url, ENSAYO_MODELS_DIR: folderWith().folder };
    const { code, stdout, stderr } = await start(env, ...args);
    expect(stderr).toMatch(/could not be downloaded.*403.*set ENSAYO_MODEL.*scripted/s);
    expect([code, stdout]).toEqual([3, '']);
  },
);

test('the tour makes a live refund, and then rehearses without making another', async () => {
  const { code, stdout } = await start({ ENSAYO_MODEL: 'scripted' });
  expect(stdout).toMatch(/Ledger before: \(empty\).*Ledger after: refunded 34 euros for A-118\n/s);
  expect(stdout).toMatch(
    /the real tool was not called.*4 passed.*Scripted model.*rehearsal: refunded 34 euros for A-118\n/s,
  );
  expect(stdout).toMatch(/npm start -- serve\n$/);
  expect(code).toBe(0);
});

test('a model that fails its scenarios is a result, not a crash', async () => {
  const { baseUrl } = await modelServer([answer('No idea.')]);
  const { code, stdout } = await start({ ENSAYO_MODEL: `${baseUrl}#weak` });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/did not make the refund.*0 passed, 4 failed/s)]);
});

test('its arguments go to the CLI', async () => {
  const result = await start({ ENSAYO_MODEL: 'scripted' }, 'ask', 'support', 'Where is A-121?', '--json');
  expect(result.json().toolsUsed).toMatchObject([{ output: { item: 'teapot' } }]);
});

test('"serve" loads the same example, on the chosen model, with its shop open', async () => {
  const site = new Site({ kind: 'sqlite', folder: folderWith().folder });
  const args = ['--import', 'tsx', START, 'serve', '--port', '0', ...site.flags];
  const env = { ...process.env, ENSAYO_MODEL: 'scripted', ENSAYO_SECRET: SECRET };
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(async () => {
    child.kill();
    await Promise.all([once(child, 'exit'), site.close()]);
  });
  [site.url] = /http\S+/.exec(String(await once(child.stdout, 'data')));
  const { admin } = await site.organisation('default');
  const { id } = (await admin.post('/evaluations/support/runs')).body;
  expect((await reaching(admin, `/runs/${id}`)).summary).toMatchObject({ passed: 4, total: 4 });
});
