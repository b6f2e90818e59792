import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { median } from '../bench/median.ts';
import { storesFor } from '../test/server.ts';
import { apiAt, FIXED, modelAt, project, reaching, scenarios, start } from '../test/server-runs.ts';
import { answer, call, httpServer, lastMessage, modelServer } from '../test/servers.ts';

const [embedded] = await storesFor('faults');

const MINUTES = 30;

const residentMib = (pid) => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;

test('30 minutes of mixed load on the server', async () => {
  const site = await embedded.site();
  const api = await httpServer();
  const model = await modelServer((body) => {
    const said = lastMessage(body);
    return said.startsWith('<observation>')
      ? answer('Done.')
      : call(said.includes('ship') ? 'ship' : 'refund', { id: 'A-1' });
  });
  const server = await site.serve(['--allow-host', '127.0.0.1', '--log-level', 'warn'], {
    NODE_OPTIONS: `--expose-gc --import ${new URL('live-heap.mjs', import.meta.url)}`,
  });
  const { admin, builder, viewer, member, add } = await site.organisation();
  const tools = { refund: apiAt(api.url, { simulation: FIXED }), ship: apiAt(api.url, { approval: true }) };
  await admin.define(
    project({ model: modelAt(model), tools, scenarios: scenarios(20, { called: 'refund' }) }),
  );
  await admin.put('/employees/clerk', {
    agent: 'support',
    task: 'Refund.',
    schedule: { cron: '*/20 * * * * *' },
  });
  const other = await add('member');

  let requests = 0;
  async function ok(asking) {
    const { status, text, body } = await asking;
    requests++;
    expect(status, text).toBeLessThan(300);
    return body;
  }
  async function say(client, input, stream) {
    const { id } = await ok(client.post('/conversations', { agent: 'support' }));
    return ok(client.post(`/conversations/${id}/messages`, { input, stream }));
  }
  /** Each is repeated, with this many milliseconds between. */
  const jobs = {
    runs: [
      8000,
      async () => {
        const path = await start(builder);
        expect((await reaching(builder, path)).summary.passed).toBe(20);
        await ok(builder.get(`${path}/export?format=html`));
      },
    ],
    chats: [1000, async () => expect(await say(member, 'Refund it.', true)).toContain('"status":"answered"')],
    approvals: [
      5000,
      async () => {
        const { id, approvalId } = await say(other, 'Please ship it.');
        await ok(admin.post(`/approvals/${approvalId}/approve`));
        await reaching(other, `/steps/${id}`, { status: 'answered' });
      },
    ],
    completions: [
      2000,
      () =>
        ok(
          member.post('/v1/chat/completions', {
            model: 'support',
            messages: [{ role: 'user', content: 'Refund it.' }],
          }),
        ),
    ],
    toolCalls: [1000, () => ok(member.post('/tools/refund/call', { input: { id: 'A-1' } }))],
    edits: [5000, () => ok(admin.put('/tools/spare', apiAt(api.url, { description: String(Date.now()) })))],
    pages: [
      1000,
      () =>
        Promise.all(
          ['/runs?limit=20', '/engine-room', '/evaluations/checks/plan'].map((path) => ok(viewer.get(path))),
        ),
    ],
  };

  const end = Date.now() + MINUTES * 60_000;
  const [done, memory] = [{}, []];
  const sample = [
    10_000,
    () => {
      memory.push(residentMib(server.child.pid));
      if (memory.length % 30 === 25) server.child.kill('SIGUSR2');
      for (const list of [api.requests, model.requests, model.bodies]) list.length = 0;
    },
  ];
  await Promise.all(
    Object.entries({ ...jobs, sample }).map(async ([name, [pauseMs, job]]) => {
      for (done[name] = 0; Date.now() < end; done[name]++) await Promise.all([job(), sleep(pauseMs)]);
    }),
  );

  const sixths = [0, 1, 2, 3, 4, 5].map((part) =>
    Math.round(median(memory.slice((part * memory.length) / 6, ((part + 1) * memory.length) / 6))),
  );
  const liveHeapMib = [...server.stdout.matchAll(/live heap (\S+)/g)].map(([, mib]) => Number(mib));
  console.log({ ...done, requests, medianMibInEachFiveMinutes: sixths, liveHeapMib });
  expect(server.stderr).toBe('');
  expect(sixths[5]).toBeLessThan(1.1 * sixths[2]);
  expect(liveHeapMib[5]).toBeLessThan(1.05 * liveHeapMib[2]);
});
