import { describe, expect, onTestFinished, test } from 'vitest';
import { agentThatCalls, ID_INPUT, oneStep, rehearse, xmlCall } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { handWritten, olderServer } from '../../test/mcp-servers/http.ts';
import { connect, eventually, unruly } from '../../test/mcp-servers/stdio.ts';
import { documentWith } from '../../test/openapi.ts';
import { Site } from '../../test/server.ts';
import { start } from '../../test/server-runs.ts';
import { httpServer } from '../../test/servers.ts';
import { defineConnector, defineTool, evaluate } from '../index.ts';

const SAME = /cannot answer for "\w+": it makes the same call/;
const bearer = (token) => ({ type: 'bearer', token });
const answeredBy = (tool) => ({ type: 'tool', tool });

describe('another tool that is really the same', () => {
  const POST = { type: 'http', method: 'POST', input: ID_INPUT, auth: bearer('real-token') };
  const rehearsed = (real, other) => {
    const simulation = answeredBy(defineTool({ ...other, name: 'staging' }));
    const agent = agentThatCalls(
      [defineTool({ ...real, name: 'refund', simulation })],
      [['refund', { id: '1' }]],
    );
    return rehearse(agent);
  };

  test.each([
    ['written alike', () => ({})],
    [
      'with its token as a header',
      () => ({ auth: undefined, headers: { Authorization: 'Bearer real-token' } }),
    ],
    ['with a detour and an escape in its path', (url) => ({ url: `${url}/test/../%72/{id}?a=1&b=2` })],
    ['with another User-Agent', () => ({ headers: { 'User-Agent': 'staging' } })],
    [
      'with its address spelt otherwise',
      (url) => ({ url: `${url.replace('http://127.0.0.1', 'HTTP://LocalHost')}/r/{id}/?b=2&a=1` }),
    ],
  ])('is refused: %s', async (_, changes) => {
    const api = await httpServer();
    const real = { ...POST, url: `${api.url}/r/{id}?a=1&b=2` };
    await expect(rehearsed(real, { ...real, ...changes(api.url) })).rejects.toThrow(SAME);
    expect(api.requests).toEqual([]);
  });

  test.each([
    ['credentials', () => ({ auth: bearer('test-token') })],
    ['a header of its own', () => ({ headers: { 'X-Account': 'test' } })],
    ['path', (url) => ({ url: `${url}/test/r` })],
    ['query', (url) => ({ url: `${url}/r?dry=1` })],
    ['method', () => ({ method: 'PUT' })],
  ])('differs by %s, and then answers', async (_, changes) => {
    const api = await httpServer();
    const real = { ...POST, url: `${api.url}/r` };
    expect(await rehearsed(real, { ...real, ...changes(api.url) })).toMatchObject({ status: 'passed' });
    expect(api.requests).toHaveLength(1);
  });

  test('is refused at the end of a chain, and in the override of one scenario', async () => {
    const api = await httpServer();
    const real = { ...POST, url: api.url };
    const copy = defineTool({ ...real, name: 'copy' });
    const between = { ...POST, url: `${api.url}/staging`, simulation: answeredBy(copy) };
    await expect(rehearsed(real, between)).rejects.toThrow(SAME);

    const agent = agentThatCalls([defineTool({ ...real, name: 'refund' })], [['refund', { id: '1' }]]);
    const scenarios = [oneStep(), { ...oneStep(), name: 'two', simulations: { refund: answeredBy(copy) } }];
    await expect(evaluate({ agent, scenarios })).rejects.toThrow(SAME);
    expect(api.requests).toEqual([]);
  });

  test('is allowed if it has a simulated version itself', async () => {
    const real = { ...POST, url: (await httpServer()).url };
    const { toolsUsed } = await rehearsed(real, { ...real, simulation: { type: 'fixed', text: 'Done.' } });
    expect(toolsUsed).toMatchObject([{ output: 'Done.' }]);
  });

  test.each([
    ['sqlite:shop.db', 'sqlite:./data/../shop.db'],
    ['postgres://app:pw@127.0.0.1:1/shop', 'postgresql://app:pw@localhost:1/shop?application_name=test'],
    ['mysql://app:pw@127.0.0.1:1/shop', 'mariadb://app:pw@127.0.0.1:1/shop'],
  ])('is refused on the database %s', async (connection, other) => {
    const real = {
      type: 'sql',
      input: ID_INPUT,
      readOnly: false,
      connection,
      query: 'delete from o where id=:id',
    };
    const query = 'DELETE FROM o WHERE id = :id;';
    await expect(rehearsed(real, { ...real, connection: other, query })).rejects.toThrow(SAME);
    for (const changes of [{ connection: `${connection}_test` }, { readOnly: true }, { query: 'select :id' }])
      await expect(rehearsed(real, { ...real, ...changes })).resolves.toBeDefined();
  });

  test.each([
    ['command', async () => unruly().settings],
    ['url', async () => ({ url: (await handWritten()).url })],
  ])('is refused for an MCP server with the same %s', async (_, settingsOf) => {
    const settings = await settingsOf();
    const connector = await defineConnector({ name: 'staging', type: 'mcp', ...settings });
    const tools = await connect({ ...settings, defaultSimulation: { type: 'connector', connector } });
    await expect(rehearse(agentThatCalls(Object.values(tools), []))).rejects.toThrow(SAME);
  });

  test('a staging connector is compared by the values of its variables, and live use goes on', async () => {
    const api = await httpServer();
    const crm = (token, more) => ({ type: 'openapi', spec: 'crm.yaml', auth: bearer(token), ...more });
    const { ensayo } = folderWith({
      'crm.yaml': { ...documentWith(['post', 'create']), servers: [{ url: api.url }] },
      'ensayo.yaml': {
        models: { main: { provider: 'scripted', replies: [xmlCall('crm_create', {}), 'done'] } },
        connectors: {
          crm: crm('${REAL}', {
            baseUrl: `${api.url}/`,
            defaultSimulation: { type: 'connector', connector: 'staging' },
          }),
          staging: crm('${TEST}'),
        },
        agents: { clerk: { model: 'main', tools: ['crm'] } },
        evaluations: { e: { agent: 'clerk', scenarios: [oneStep({ called: 'crm_create' })] } },
      },
    });
    const env = { REAL: 'real-token', TEST: 'real-token' };
    const refused = await ensayo(['eval'], { env });
    expect([refused.code, api.requests]).toEqual([2, []]);
    expect(refused.stderr).toMatch(SAME);
    expect((await ensayo(['eval'], { env: { TEST: 'test-token' } })).code).toBe(0);
    expect((await ensayo(['call', 'crm_create', '{}'], { env })).code).toBe(0);
    expect(api.requests.map(({ headers }) => headers.authorization)).toEqual([
      'Bearer test-token',
      'Bearer real-token',
    ]);
  });
});

describe('an MCP server that answers for another', () => {
  async function countsWith(settings, concurrency) {
    const connector = await defineConnector({ name: 'staging', type: 'mcp', ...settings });
    const { count } = await connect({
      ...unruly().settings,
      defaultSimulation: { type: 'connector', connector },
    });
    const agent = agentThatCalls(
      [count],
      [
        ['shop_count', {}],
        ['shop_count', {}],
      ],
    );
    const { attempts } = await evaluate({ agent, scenarios: [oneStep()], repeat: 3, concurrency });
    return attempts.map(({ steps }) => steps[0].toolsUsed.map(({ output }) => output).join());
  }

  test.each([1, 3])(
    'has a process for each attempt, which ends with it, at concurrency %i',
    async (concurrency) => {
      const staging = unruly();
      expect(await countsWith(staging.settings, concurrency)).toEqual(['1,2', '1,2', '1,2']);
      await eventually(() => expect(staging.running()).toEqual([]));
    },
  );

  test('ends when its attempt is stopped', async () => {
    const [staging, stop] = [unruly(), new AbortController()];
    const connector = await defineConnector({ name: 'staging', type: 'mcp', ...staging.settings });
    const { wait } = await connect({
      ...unruly().settings,
      defaultSimulation: { type: 'connector', connector },
    });
    const agent = agentThatCalls([wait], [['shop_wait', {}]]);
    const running = evaluate({ agent, scenarios: [oneStep()], signal: stop.signal });
    await eventually(() => expect(staging.heard('tools/call')).toHaveLength(1));
    stop.abort();
    expect((await running).cancelled).toBe(true);
    await eventually(() => expect(staging.running()).toEqual([]));
  });

  /** Its first scenario counts, and the second waits for ever. */
  function projectWith(staging) {
    const replies = ['count', 'wait'].map((when) => ({
      when,
      replies: [xmlCall(`shop_${when}`, {}), 'done'],
    }));
    const scenarios = replies.map(({ when }) => ({ name: when, steps: [{ say: when }] }));
    const defaultSimulation = { type: 'connector', connector: 'staging' };
    return folderWith({
      'ensayo.yaml': {
        models: { main: { provider: 'scripted', replies } },
        connectors: {
          shop: { type: 'mcp', ...unruly().settings, defaultSimulation },
          staging: { type: 'mcp', ...staging.settings },
        },
        agents: { clerk: { model: 'main', tools: ['shop'] } },
        evaluations: { checks: { agent: 'clerk', scenarios } },
      },
    });
  }

  async function expectOnlyTheWaitingOnes(staging) {
    await eventually(() => expect(staging.heard('tools/call')).toHaveLength(4));
    const calls = staging.heard('tools/call');
    expect(new Set(calls.map(({ pid }) => pid)).size).toBe(4);
    const waiting = calls.flatMap(({ tool, pid }) => (tool === 'wait' ? pid : []));
    await eventually(() => expect(new Set(staging.running())).toEqual(new Set(waiting)));
  }

  test('has a process for each attempt of a command, and none after Ctrl-C', async () => {
    const staging = unruly();
    const running = projectWith(staging).ensayo(['eval', '--repeat', '2']);
    onTestFinished(() => void running.child.kill());
    await expectOnlyTheWaitingOnes(staging);
    running.child.kill('SIGINT');
    expect((await running).code).toBe(130);
    await eventually(() => expect(staging.running()).toEqual([]));
  });

  test('has a process for each attempt on the server, and none after a cancel', async () => {
    const [staging, site] = [unruly(), new Site({ kind: 'sqlite', folder: folderWith().folder })];
    onTestFinished(() => site.close());
    await site.serve(['--project', projectWith(staging).folder]);
    const { admin } = await site.organisation('default');
    const path = await start(admin, { repeat: 2 });
    await expectOnlyTheWaitingOnes(staging);
    await admin.post(`${path}/cancel`);
    await eventually(() => expect(staging.running()).toEqual([]));
  });

  test('has a session for each attempt', async () => {
    const { url, sessions } = await olderServer();
    expect(await countsWith({ url }, 2)).toEqual(['1,2', '1,2', '1,2']);
    expect(sessions.size).toBe(0);
  });
});
