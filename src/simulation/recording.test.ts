import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { agentThatCalls, rehearse, spyTool } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { httpServer, sendJson } from '../../test/servers.ts';
import { defineTool, recordRules } from '../index.ts';

const OBJECT = { type: 'object' };
const results = ({ toolsUsed }) => toolsUsed.map(({ tool, output, error }) => [tool, output ?? error]);

test('a rehearsal on recorded rules repeats a live step without its real calls', async () => {
  const states = ['open', 'open', 'closed'];
  const status = spyTool('status', { input: OBJECT, run: ({ full }) => (full ? { full } : states.shift()) });
  const broken = spyTool('broken', { run: () => Promise.reject(new Error('Down.')) });
  const helper = defineTool({ name: 'helper', agent: agentThatCalls([broken], ['broken']) });
  const one = ['status', { id: 1 }];
  const agent = agentThatCalls(
    [status, helper],
    [one, one, ['status', { id: 1, full: true }], one, 'helper'],
  );

  const live = await agent.run('Go.');
  const { simulations } = recordRules(live);
  expect(Object.keys(simulations)).toEqual(['status', 'broken']);
  expect(results(await rehearse(agent, { simulations, strict: true }))).toEqual(results(live));
  expect([status.received.length, broken.received.length]).toEqual([4, 1]);
});

test('secrets are removed, and a rule still matches where one stood', async () => {
  const logIn = spyTool('log_in', {
    input: OBJECT,
    run: () => ({ user: 'ana', access_token: 'tok-123456', private_key: 'k', cookie: 'c' }),
  });
  const agent = agentThatCalls([logIn], [['log_in', { user: 'ana', password: 'hunter-22' }]]);
  const { simulations } = recordRules([await agent.run('Go.')]);
  expect(JSON.stringify(simulations)).not.toMatch(/tok-123456|hunter-22/);
  expect(results(await rehearse(agent, { simulations }))).toEqual([
    ['log_in', { user: 'ana', access_token: '[secret]', private_key: '[secret]', cookie: '[secret]' }],
  ]);
});

test('simulated, refused and oversized calls make no rule', async () => {
  const fake = spyTool('fake', { simulation: { type: 'fixed', text: 'x' } });
  const big = spyTool('big', { run: () => 'a'.repeat(70_000) });
  const { run } = await rehearse(agentThatCalls([fake, big], ['fake', 'big']));
  expect(recordRules(run)).toEqual({ simulations: {}, warnings: [expect.stringContaining('over 64 KiB')] });

  const agent = agentThatCalls([spyTool('pay', { approval: true })], ['pay']);
  const refused = await agent.resume((await agent.run('Go.')).pending, { approved: false });
  expect(recordRules(refused).simulations).toEqual({});
});

test('the CLI takes a conversation or the id of a run', async () => {
  const api = await httpServer(({ headers }, response) =>
    sendJson(response, { id: '0042', key: headers['x-shop'] }),
  );
  const { ensayo } = folderWith({
    '.env': 'KEY=shop-key-1',
    'ensayo.yaml': {
      models: { main: { provider: 'scripted', replies: ['<look>a</look>', 'ok'] } },
      tools: { look: { type: 'http', url: api.url, headers: { 'X-Shop': '${KEY}' } } },
      agents: { a: { model: 'main', tools: ['look'] } },
      evaluations: { e: { agent: 'a', scenarios: [{ name: 'one', steps: [{ say: 'Go.' }] }] } },
    },
  });
  const expected = {
    simulations: { look: { type: 'rules', rules: [{ when: 'a', json: { id: '0042', key: '[secret]' } }] } },
  };
  const { stdout: input } = await ensayo(['chat', 'a', '--json'], { input: 'Go.\n' });
  expect(parse((await ensayo(['rules', '-'], { input })).stdout)).toEqual(expected);
  const { id } = (await ensayo(['eval', '--json', '--repeat', '2'])).json();
  expect(parse((await ensayo(['rules', id])).stdout)).toEqual(expected);
  expect(await ensayo(['rules', 'ensayo.yaml'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('holds no conversation'),
  });
});
