import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentThatCalls, oneStep, rehearse, xmlCall } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { connect, script } from '../../../test/mcp-servers/stdio.ts';
import { documentWith } from '../../../test/openapi.ts';
import { httpServer } from '../../../test/servers.ts';
import { defineConnector, defineTool } from '../../index.ts';

const DONE = { type: 'fixed', text: 'Done.' };
const UNCONFIRMED = 'its source says that it is read-only, which nobody has confirmed';

async function chatApi(settings, document = documentWith(['get', 'revoke'], ['post', 'send'])) {
  const api = await httpServer();
  const spec = join(folderWith({ 'chat.yaml': document }).folder, 'chat.yaml');
  const tools = await defineConnector({ name: 'chat', type: 'openapi', spec, baseUrl: api.url, ...settings });
  const calls = tools.slice(0, 2).map(({ name }) => [name, {}]);
  return { api, agent: agentThatCalls(tools, calls) };
}

test('a default answers for a GET too, and the plan shows what the document claims', async () => {
  const { api, agent } = await chatApi({ defaultSimulation: DONE });
  const { run, toolsUsed } = await rehearse(agent, { strict: true });
  expect([api.requests, toolsUsed.map(({ output }) => output)]).toEqual([[], ['Done.', 'Done.']]);
  expect(run.plan.tools).toMatchObject([
    {
      tool: 'chat_revoke',
      answeredBy: 'simulation',
      claimsReadOnly: true,
      reason: `a fixed response; ${UNCONFIRMED}`,
    },
    { tool: 'chat_send', answeredBy: 'simulation', reason: 'a fixed response' },
  ]);
  expect(run.plan.tools[1].claimsReadOnly).toBeUndefined();
});

test('a strict rehearsal does not start on a claim, and says how to confirm it', async () => {
  const { api, agent } = await chatApi({ actions: { send: { simulation: DONE } } });
  await expect(rehearse(agent, { strict: true })).rejects.toThrow(/call "?chat_revoke.*trustReadOnly/);
  expect(api.requests).toEqual([]);
});

test.each([
  [{ trustReadOnly: true }, ['/revoke']],
  [{ actions: { revoke: { readOnly: true } } }, ['/revoke']],
  [{ trustReadOnly: true, actions: { revoke: { readOnly: false } } }, []],
])('with %j, a strict rehearsal really calls %j', async (settings, called) => {
  const { api, agent } = await chatApi({ defaultSimulation: DONE, ...settings });
  await rehearse(agent, { strict: true });
  expect(api.requests.map(({ url }) => url)).toEqual(called);
});

test('trusting an MCP server confirms only the tools that it calls read-only', async () => {
  const command = [process.execPath, script('newer')];
  const { echo, count } = await connect({ command, trustReadOnly: true, defaultSimulation: DONE });
  const agent = agentThatCalls(
    [echo, count],
    [
      ['shop_echo', { say: 'Real.' }],
      ['shop_count', {}],
    ],
  );
  const { toolsUsed } = await rehearse(agent, { strict: true });
  expect(toolsUsed.map(({ output }) => output)).toEqual(['Real.', 'Done.']);
});

test("an API tool's GET is shown as a claim", async () => {
  const tool = defineTool({ name: 'find', type: 'http', url: (await httpServer()).url });
  const { run } = await rehearse(agentThatCalls([tool], []));
  expect(run.plan.tools).toMatchObject([{ mayWrite: true, reason: `the real tool; ${UNCONFIRMED}` }]);
});

test('"readOnly" in a lock file is the claim of its source', async () => {
  const api = await httpServer();
  const request = { method: 'GET', server: '/', path: '/revoke', parameters: [] };
  const actions = [{ name: 'revoke', description: '', input: { type: 'object' }, readOnly: true, request }];
  const { ensayo } = folderWith({
    'ensayo.lock.json': JSON.stringify({
      format: 1,
      connectors: { crm: { type: 'openapi', source: '48278d047a947aa8', version: 1, actions } },
    }),
    'ensayo.yaml': {
      models: { main: { provider: 'scripted', replies: [xmlCall('crm_revoke', {}), 'done'] } },
      connectors: { crm: { type: 'openapi', spec: 'crm.json', baseUrl: api.url, defaultSimulation: DONE } },
      agents: { clerk: { model: 'main', tools: ['crm'] } },
      evaluations: { e: { agent: 'clerk', scenarios: [oneStep({ called: 'crm_revoke' })] } },
    },
  });
  expect([(await ensayo(['eval', '--strict'])).code, api.requests]).toEqual([0, []]);
});

test("a default that does not fit the actions' schemas is one warning, beside those of single actions", async () => {
  const document = documentWith(...Array.from({ length: 30 }, (_, index) => ['post', `make${index}`]));
  for (const { post } of Object.values(document.paths))
    post.responses[200].content = { 'application/json': { schema: { type: 'object' } } };
  const settings = { defaultSimulation: DONE, actions: { make7: { simulation: DONE } } };
  const { run } = await rehearse((await chatApi(settings, document)).agent);
  expect(run.plan.warnings).toEqual([
    expect.stringContaining('The fixed response of "chat_make7" does not fit'),
    expect.stringContaining('The default fixed response of "chat" does not fit'),
  ]);
});
