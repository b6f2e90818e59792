import { expect, test } from 'vitest';
import { folderWith, startNode } from '../../test/cli.ts';
import { answer, httpServer, modelServer, sendJson } from '../../test/servers.ts';

const start = (env, ...args) => startNode(['--import', 'tsx', 'examples/shop/start.ts', ...args], { env });

test('with no model to be had, it says why and goes on with the scripted one', async () => {
  const hub = await httpServer((_request, response) => sendJson(response, {}, 403));
  const { code, stdout, stderr } = await start({
    HF_ENDPOINT: hub.url,
    ENSAYO_MODELS_DIR: folderWith().folder,
  });
  expect(stderr).toMatch(/could not be downloaded.*403.*set ENSAYO_MODEL/s);
  expect(stdout).toMatch(/Ledger before: \(empty\).*Ledger after: refunded 34 euros for A-118\n/s);
  expect(stdout).toMatch(
    /the real tool was not called.*4 passed.*Scripted model.*rehearsal: refunded 34 euros for A-118\n/s,
  );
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
