/** What only a whole program can show: the project file, and how the program ends. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { xmlCall } from '../../../test/agents.ts';
import { folderWith, LIBRARY, startNode } from '../../../test/cli.ts';
import { newerServer, olderServer } from '../../../test/mcp-servers/http.ts';
import { eventually, unruly } from '../../../test/mcp-servers/stdio.ts';

const projectWith = (settings, more = {}) =>
  folderWith({ 'ensayo.yaml': { connectors: { shop: { type: 'mcp', ...settings } }, ...more } });

function program(settings, rest) {
  const source = `
    import { defineConnector } from '${LIBRARY}';
    const tools = await defineConnector(${JSON.stringify({ name: 'shop', type: 'mcp', ...settings })});
    const call = (name) => tools.find((tool) => tool.name === 'shop_' + name).run({});
    ${rest}`;
  return startNode(['--input-type=module', '-e', source]);
}

test("a call from the lock file lists nothing, and runs in the project's folder with its variables", async () => {
  const server = unruly();
  const { command, env } = server.settings;
  const { folder, ensayo } = projectWith({ command, env: { ...env, REGION: `\${SHOP_REGION}` } });
  writeFileSync(join(folder, '.env'), 'SHOP_REGION=north-1');
  expect((await ensayo(['sync'])).code).toBe(0);

  const args = ['call', 'shop_about', '{}', '--json', '-p', join(folder, 'ensayo.yaml')];
  const { output } = (await ensayo(args, { cwd: folderWith().folder })).json();
  expect(output).toMatchObject({ cwd: folder, env: { REGION: '[secret]' } });
  expect(server.heard('tools/list')).toHaveLength(1);
  expect(server.running()).toEqual([]);
});

test('secrets among the arguments are hidden, and paths are not', async () => {
  const print = 'console.error(process.argv.slice(1).join(" "))';
  const args = [`\${DIR}`, '--api-key', `\${KEY}`, '--token=t-123456', 'postgres://ana:pass%40word@db/shop'];
  const { ensayo } = projectWith({ command: [process.execPath, '-e', print, ...args] });
  const { stderr } = await ensayo(['sync'], { env: { DIR: '/srv/files', KEY: 'k-123456' } });
  expect(stderr).toContain('/srv/files --api-key [secret] --token=[secret] postgres://ana:[secret]@db/shop');
  expect(stderr).not.toContain('123456');
});

test('readOnlyHint is only a claim, and a simulated connector needs neither server nor token', async () => {
  const server = await newerServer();
  const { folder, ensayo } = projectWith(
    {
      url: server.url,
      auth: { type: 'bearer', token: `\${SHOP_TOKEN}` },
      defaultSimulation: { type: 'fixed', text: 'Done.' },
    },
    {
      models: { main: { provider: 'scripted', replies: [xmlCall('shop_echo', { say: 'a' }), 'Said.'] } },
      agents: { clerk: { model: 'main', tools: ['shop'] } },
      evaluations: { one: { agent: 'clerk', scenarios: [{ name: 'a', steps: [{ say: 'Go.' }] }] } },
    },
  );
  await ensayo(['sync'], { env: { SHOP_TOKEN: 'tk-123456' } });
  const { actions } = JSON.parse(readFileSync(join(folder, 'ensayo.lock.json'), 'utf8')).connectors.shop;
  expect(actions.filter((action) => action.claimsReadOnly)).toMatchObject([
    { name: 'echo', readOnly: false },
  ]);

  server.close();
  const { attempts } = (await ensayo(['eval', '--json'])).json();
  expect(attempts[0].steps[0].toolsUsed).toMatchObject([{ output: 'Done.', simulated: true }]);
  expect((await ensayo(['call', 'shop_count', '{}'])).stderr).toContain('SHOP_TOKEN is not set');
});

test('a call that times out while its server starts leaves no process behind', async () => {
  const server = unruly('wrapped', 'stubborn', 'hangs-starting');
  const actions = [{ name: 'count', description: '', input: { type: 'object' }, readOnly: false }];
  const lock = { format: 1, connectors: { shop: { type: 'mcp', source: 'by hand', version: 1, actions } } };
  const { folder, ensayo } = projectWith({ ...server.settings, timeoutMs: 2000 });
  writeFileSync(join(folder, 'ensayo.lock.json'), JSON.stringify(lock));
  const { code, stderr } = await ensayo(['call', 'shop_count', '{}']);
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('"shop_count" timed out') });
  expect(server.running()).toEqual([]);
});

test('Ctrl-C during a call leaves no process behind', async () => {
  const server = unruly('wrapped', 'stubborn');
  const running = projectWith(server.settings).ensayo(['call', 'shop_freeze', '{}']);
  await eventually(() => expect(server.heard('tools/call')).toHaveLength(1));
  running.child.kill('SIGINT');
  expect((await running).stderr).toContain('stopped');
  expect(server.running()).toEqual([]);
});

test.each(['SIGINT', 'SIGKILL'])('%s while a server starts leaves no process behind', async (signal) => {
  const server = unruly('wrapped', 'stubborn', 'hangs-starting');
  const running = projectWith(server.settings).ensayo(['sync']);
  await eventually(() => expect(server.running()).toHaveLength(1));
  running.child.kill(signal);
  await running;
  await eventually(() => expect(server.running()).toEqual([]));
});

test('a program ends by itself when its work is done, and its server with it', async () => {
  const server = unruly('wrapped', 'stubborn');
  const { code, stdout } = await program(server.settings, 'console.log(await call("count"));');
  expect({ code, stdout }).toEqual({ code: 0, stdout: '1\n' });
  expect(server.running()).toEqual([]);
});

test('a program that exits abruptly leaves no process behind', async () => {
  const server = unruly('wrapped', 'stubborn');
  expect((await program(server.settings, 'await call("count"); process.exit(7);')).code).toBe(7);
  await eventually(() => expect(server.running()).toEqual([]));
});

test('a program with an open session ends by itself, and ends the session', async () => {
  const server = await olderServer();
  const { code, stdout } = await program({ url: server.url }, 'console.log(await call("count"));');
  expect({ code, stdout }).toEqual({ code: 0, stdout: '1\n' });
  expect(server.sessions.size).toBe(0);
});
