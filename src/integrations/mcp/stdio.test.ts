import { expect, test, vi } from 'vitest';
import { agentThatCalls, rehearse } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { connect, eventually, unruly } from '../../../test/mcp-servers/stdio.ts';

const failureOf = (promise) => promise.then(expect.unreachable, (error) => error.message);

/** Makes a call, and gives it up once the server has it. */
async function giveUp(tool, server) {
  const controller = new AbortController();
  const before = server.heard('tools/call').length;
  const call = failureOf(tool.run({}, { signal: controller.signal }));
  await eventually(() => expect(server.heard('tools/call')).toHaveLength(before + 1));
  controller.abort();
  expect(await call).toContain('stopped');
}

test.each(['chatty', 'dies-at-probe', 'ignores-probe'])('a server that is %s still works', async (fault) => {
  const server = unruly(fault);
  const { count } = await connect(server.settings);
  expect(server.running()).toEqual([]);
  expect([await count.run({}), await count.run({})]).toEqual(['1', '2']);
  expect(server.heard('server/discover')).toHaveLength(1);
});

test.each([
  [['no-such-program-here'], '"no-such-program-here" was not found. Install it'],
  [['node server.mjs'], 'Give the program and each argument as separate items'],
  [[process.execPath, 'no-such-file.mjs'], /exited with code 1\. It last logged:.*Cannot find module/s],
  [[process.execPath, '-p', '"Usage: shop DIR"'], 'exited with code 0. It last logged:\nUsage: shop DIR'],
])('the command %j gives its cause', async (command, message) => {
  await expect(connect({ command })).rejects.toThrow(message);
});

test('a file that cannot be run gives its cause', async () => {
  const command = [`${folderWith({ 'server.mjs': '' }).folder}/server.mjs`];
  await expect(connect({ command })).rejects.toThrow('is not a program that this user may run');
});

test.each(['dies-starting', 'dies-listing'])(
  '%s: the error ends with its log, less secrets',
  async (fault) => {
    const server = unruly(fault);
    const message = await failureOf(connect(server.settings));
    expect(message).toMatch(/"shop".*exited with code 3\. It last logged:.*No database for \[secret\]$/s);
    expect(message.length).toBeLessThan(2500);
    expect(server.running()).toEqual([]);
  },
);

test('a version of MCP that nobody speaks is named', async () => {
  const server = unruly('from-1999');
  await expect(connect(server.settings)).rejects.toThrow('version is not supported: 1999-01-01');
  expect(server.running()).toEqual([]);
});

test.each([
  ['hangs-starting', 'did not answer within 3000 ms of starting'],
  ['hangs-listing', 'did not list its tools within 3000 ms'],
])('%s: it is ended, behind a wrapper and deaf to SIGTERM', async (fault, message) => {
  const server = unruly(fault, 'wrapped', 'stubborn');
  await expect(connect({ ...server.settings, startTimeoutMs: 3000 })).rejects.toThrow(message);
  expect(server.running()).toEqual([]);
});

test.each([
  ['die', /exited with code 3\. It last logged:.*No database for \[secret\]\. Its effect is unknown/s],
  ['flood', 'sent a message of more than 32 MiB'],
  ['deafen', 'closed its standard output'],
])('after "%s" the call is not repeated, and the next starts a new server', async (name, cause) => {
  const server = unruly(...(name === 'deafen' ? ['stubborn'] : []));
  const tools = await connect(server.settings);
  await tools.count.run({});
  const message = await failureOf(tools[name].run({}));
  expect(message).toContain(`"${name}" got no answer, and was not tried again.`);
  expect(message).toMatch(cause);
  expect(server.running()).toEqual([]);
  expect(await tools.count.run({})).toBe('1');
  expect(server.heard('tools/call').map(({ tool }) => tool)).toEqual(['count', name, 'count']);
});

test('a server that is killed fails every call under way', async () => {
  const server = unruly();
  const { wait, about } = await connect(server.settings);
  const calls = [failureOf(wait.run({})), failureOf(wait.run({}))];
  process.kill((await about.run({})).pid, 'SIGKILL');
  for (const call of calls) expect(await call).toContain('was ended by SIGKILL');
});

test('a call that is given up is cancelled, and the server keeps its state', async () => {
  const server = unruly();
  const { count, wait } = await connect(server.settings);
  await count.run({});
  await giveUp(wait, server);
  expect(await count.run({})).toBe('2');
  expect(server.heard('notifications/cancelled')).toHaveLength(1);
});

test('a server that has hung in a call is replaced for the next', async () => {
  const server = unruly('wrapped');
  const { about, freeze } = await connect(server.settings);
  const first = await about.run({});
  await giveUp(freeze, server);
  const second = await about.run({});
  expect(second.pid).not.toBe(first.pid);
  expect(server.running()).toEqual([second.pid]);
});

test('a large result is cut, a malformed one is an error, and neither ends the server', async () => {
  const { big, nonsense, count } = await connect(unruly().settings);
  await count.run({});
  expect((await big.run({ mib: 9 })).slice(-60)).toContain('[Cut: the output passed the limit of 8 MiB.]');
  await expect(nonsense.run({})).rejects.toThrow('gave no usable answer');
  expect(await count.run({})).toBe('2');
});

test('a server gets its own variables and few others', async () => {
  vi.stubEnv('CLOUD_KEY', 'not for servers');
  const { env } = await (await connect(unruly().settings)).about.run({});
  expect(env).toMatchObject({ PATH: process.env.PATH, SHOP_TOKEN: '[secret]' });
  expect(env).not.toHaveProperty('CLOUD_KEY');
});

test('a rehearsal has a server of its own, which is told so', async () => {
  const { about } = await connect(unruly().settings);
  const before = await about.run({});
  const { toolsUsed } = await rehearse(agentThatCalls([about], [['shop_about', {}]]));
  const after = await about.run({});
  expect(toolsUsed[0].output.env.ENSAYO_REHEARSAL).toBe('1');
  expect(toolsUsed[0].output.pid).not.toBe(before.pid);
  expect(after).toEqual(before);
  expect(after.env).not.toHaveProperty('ENSAYO_REHEARSAL');
});
