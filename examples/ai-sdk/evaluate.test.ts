import { expect, test } from 'vitest';
import { startNode } from '../../test/cli.ts';
import { modelServer, sendJson } from '../../test/servers.ts';

const start = (env) => startNode(['--import', 'tsx', 'examples/ai-sdk/evaluate.ts'], { env });

test('the agent passes on a model that says it is scripted, and refunds nothing', async () => {
  const { code, stdout } = await start();
  expect(stdout).toMatch(
    /refund {"id":"A-118"} \(simulated\).*2 of 2 passed. Real refunds: 0.\nScripted model/s,
  );
  expect(code).toBe(0);
});

test('ENSAYO_MODEL names the model that it asks', async () => {
  const choices = [{ index: 0, message: { content: 'No idea.' } }];
  const { baseUrl, bodies } = await modelServer([(response) => sendJson(response, { choices })]);
  const { code, stdout } = await start({ ENSAYO_MODEL: `${baseUrl}#weak` });
  expect([code, bodies[0].model, stdout]).toEqual([
    1,
    'weak',
    expect.stringMatching(/0 of 2 passed.*0\.\n$/),
  ]);
});
