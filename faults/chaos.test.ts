import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ownPostgres } from '../test/databases.ts';
import { handWritten, textResult, tool } from '../test/mcp-servers/http.ts';
import { Site } from '../test/server.ts';
import { apiAt, FIXED, modelAt, project, scenarios, start } from '../test/server-runs.ts';
import { answer, calls, httpServer, modelServer, sendJson, sendText, startStream } from '../test/servers.ts';
import { chance } from './chance.ts';

const postgres = await ownPostgres('faults');

const ATTEMPTS = 10_000;
const random = chance(7);

/** Of a hundred answers, two are slow, one is cut off, and one is an error. */
async function unreliably(response, give) {
  const draw = random();
  if (draw < 0.01) return void response.destroy();
  if (draw < 0.02) return void sendJson(response, { error: 'Overloaded' }, 503);
  if (draw < 0.04) await sleep(2000 * random());
  return give();
}

function breakOffInCall(response) {
  sendText(startStream(response), '<tool>note</tool><tool_input>{"id": "');
  setTimeout(() => response.destroy(), 20);
}

test('10,000 attempts, while everything around them fails at random', async () => {
  const api = await httpServer((_request, response) => unreliably(response, () => sendJson(response, {})));
  const mcp = await handWritten({
    'tools/list': () => ({ tools: [tool('wipe'), tool('look')] }),
    'tools/call': ({ message: { id } }, response) =>
      void unreliably(response, () => sendJson(response, { jsonrpc: '2.0', id, result: textResult('seen') })),
  });
  const model = await modelServer(async ({ messages }) => {
    const id = /Case (\d+)/.exec(JSON.stringify(messages))[1];
    const draw = random();
    if (draw < 0.01) return (response) => sendJson(response, { error: 'Overloaded' }, 503);
    if (draw < 0.02) return breakOffInCall;
    if (draw < 0.04) await sleep(2000 * random());
    if (messages.some(({ role }) => role === 'assistant')) return answer('Done.');
    const last = [
      ['note', { id }],
      ['crm_look', {}],
      ['ship', { id }],
      ['crm_wipe', {}],
    ][id % 4];
    return calls(['refund', { id }], last);
  });

  const site = new Site({ kind: 'postgres', url: postgres.url });
  onTestFinished(() => site.close(), 60_000);
  const serve = () => site.serve(['--allow-host', '127.0.0.1', '--no-worker', '--rate-limit', '0']);
  const work = () => site.start(['worker', '--concurrency', '32', '--log-level', 'warn'], /worker is ready/);
  const [, ...workers] = await Promise.all([serve(), work(), work()]);
  const { builder } = await site.organisation();
  const tools = {
    refund: apiAt(`${api.url}/refund`, { simulation: FIXED }),
    staging: apiAt(`${api.url}/staging`, { readOnly: true }),
    ship: apiAt(`${api.url}/ship`, { simulation: { type: 'tool', tool: 'staging' } }),
    note: apiAt(`${api.url}/note`),
  };
  const actions = { wipe: { simulation: FIXED }, look: { readOnly: true } };
  await builder.define({ connectors: { crm: { type: 'mcp', url: mcp.url, actions } } });
  const uses = ['refund', 'ship', 'note', 'crm'];
  await builder.define(
    project({ model: modelAt(model), tools, uses, scenarios: scenarios(ATTEMPTS, { called: 'refund' }) }),
  );
  const path = await start(builder, { concurrency: 64 });

  async function pause(child) {
    child.kill('SIGSTOP');
    await sleep(5000 * random());
    child.kill('SIGCONT');
  }
  const outage = (of) => async () => {
    const { port } = of.server.address();
    of.close();
    await sleep(1000 * random());
    of.server.listen(port, '127.0.0.1');
  };
  const faults = {
    'a worker killed': async () => workers.push(await workers.shift().stop().then(work)),
    'a worker frozen': () => pause(workers[0].child),
    'the server killed': () => site.server.stop().then(serve),
    'PostgreSQL crashed': () =>
      postgres
        .stop()
        .then(() => sleep(2000 * random()))
        .then(postgres.start),
    'the model down': outage(model),
    'the API down': outage(api),
    'the MCP server down': outage(mcp),
  };
  const caused = {};
  const read = () =>
    builder.get(path).then(
      ({ body }) => body,
      () => ({}),
    );
  // Each kind comes in turn, at a random moment, so that none is left out.
  for (let turn = 0; (await read()).status !== 'finished'; turn++) {
    await sleep(10_000 * random());
    const [name, cause] = Object.entries(faults)[turn % 7];
    caused[name] = (caused[name] ?? 0) + 1;
    await cause();
    expect((await read()).status).not.toBe('failed');
  }

  const [recorded, causes] = [[], {}];
  for (let cursor = ''; cursor !== null; ) {
    const page = await vi.waitFor(async () => {
      const { status, body } = await builder.get(
        `${path}/attempts?limit=500${cursor && `&cursor=${cursor}`}`,
      );
      expect(status).toBe(200);
      return body;
    }, 60_000);
    recorded.push(...page.items.map(({ scenario }) => scenario));
    for (const { error } of page.items.filter(({ status }) => status === 'errored')) {
      const cause = error.replace(/\d+/g, 'N');
      causes[cause] = (causes[cause] ?? 0) + 1;
    }
    cursor = page.next;
  }
  const notes = api.requests.filter(({ url }) => url === '/note').map(({ body }) => body);
  const figures = {
    realCallsToSimulatedTools:
      api.requests.filter(({ url }) => /refund|ship/.test(url)).length +
      mcp.heard('tools/call').filter(({ message }) => message.params.name === 'wipe').length,
    lost: ATTEMPTS - new Set(recorded).size,
    doubled: recorded.length - new Set(recorded).size,
    realWritesRepeated: notes.length - new Set(notes).size,
  };
  const { summary } = await vi.waitFor(async () => {
    const run = await read();
    expect(run.summary).toBeDefined();
    return run;
  }, 60_000);
  console.log({
    ...figures,
    realWrites: notes.length,
    passed: summary.passed,
    errored: summary.errored,
    causes,
    caused,
  });
  expect(figures).toEqual({ realCallsToSimulatedTools: 0, lost: 0, doubled: 0, realWritesRepeated: 0 });
  expect(summary).toMatchObject({ total: ATTEMPTS, failed: 0 });
  expect(Math.min(notes.length, mcp.heard('tools/call').length)).toBeGreaterThan(ATTEMPTS / 8);
});
