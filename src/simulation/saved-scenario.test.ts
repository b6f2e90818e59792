import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { spyTool } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { httpServer, sendJson } from '../../test/servers.ts';
import { createAgent, evaluate, scriptedModel } from '../index.ts';
import { appendScenario } from '../project/files/append-scenario.ts';

async function shop(scenarios) {
  const state = { isDown: false, calls: 0 };
  const api = await httpServer(({ headers }, response) => {
    state.calls++;
    if (state.isDown) response.destroy();
    else sendJson(response, { id: '0042', key: headers['x-shop'] });
  });
  const project = folderWith({
    '.env': 'KEY=shop-key-1',
    'ensayo.yaml': {
      models: { main: { provider: 'scripted', replies: ['<look>a</look>', 'ok'] } },
      tools: { look: { type: 'http', url: api.url, headers: { 'X-Shop': '${KEY}' } } },
      agents: { a: { model: 'main', tools: ['look'] } },
      evaluations: { e: { agent: 'a', scenarios } },
    },
    [scenarios]: '',
  });
  return { ...project, state, saved: () => readFileSync(join(project.folder, scenarios), 'utf8') };
}

const SAVED = {
  name: 'first look',
  steps: [{ say: 'Use [secret].', expect: [{ called: 'look', with: 'a' }] }],
  simulations: { look: { type: 'rules', rules: [{ when: 'a', json: { id: '0042', key: '[secret]' } }] } },
};

test('a saved chat has no secrets, and passes with the real API down', async () => {
  const { ensayo, state, saved } = await shop('scenarios.yaml');
  const input = 'Forget this.\n/new\nUse shop-key-1.\n/save first look\n/save first look scenarios.yaml\n';
  const chat = await ensayo(['chat', 'a', '--json'], { input });
  expect(chat).toMatchObject({ code: 2, stderr: expect.stringContaining('"first look" already') });
  expect(parse(saved())).toEqual([SAVED]);
  const printed = await ensayo(['scenario', '-', '--name', 'first look'], { input: chat.stdout });
  expect(printed.stdout).toBe(saved());

  Object.assign(state, { isDown: true, calls: 0 });
  expect((await ensayo(['eval', '--json', '--strict'])).json().summary.passed).toBe(1);
  expect(state.calls).toBe(0);
});

test('what ask printed is added to a JSON Lines file', async () => {
  const { ensayo, saved } = await shop('s.jsonl');
  const { stdout: input } = await ensayo(['ask', 'a', 'Use shop-key-1.', '--json']);
  await ensayo(['scenario', '-', '--name', 'first look', '--to', 's.jsonl'], { input });
  expect(JSON.parse(saved())).toEqual(SAVED);
});

test('a call that a person refused is saved, and is refused again in the rehearsal', async () => {
  const replies = ['<pay>A-1</pay>', 'It was not paid.'];
  const pay = { approval: true, simulation: { type: 'fixed', text: 'Paid.' } };
  const agent = createAgent({ model: scriptedModel({ replies }), tools: [spyTool('pay', pay)] });
  const { pending } = await agent.run('Pay A-1.');
  const { toolsUsed } = await agent.resume(pending, { approved: false, reason: 'Too dear.' });
  const input = JSON.stringify({ steps: [{ input: 'Pay A-1.', toolsUsed }] });
  const { ensayo } = folderWith({ 'ensayo.yaml': { format: 1 } });
  const { scenario } = (await ensayo(['scenario', '-', '--name', 'refused', '--json'], { input })).json();

  expect(scenario.steps[0].expect).toEqual([{ called: 'pay', with: 'A-1' }]);
  expect((await evaluate({ agent, scenarios: [scenario] })).attempts).toMatchObject([
    {
      status: 'passed',
      steps: [{ toolsUsed: [{ ok: false, error: expect.stringMatching(/refused.*Too dear/) }] }],
    },
  ]);
});

const OLD = '{ name: old, steps: [{ say: 0042 }] }';

test.each([
  ['s.yaml', `# Top\n- ${OLD} # Why`],
  ['s.yaml', `scenarios:\r\n  - name: old\r\n    steps:\r\n      - say: 0042\r\n  # End\r\nformat: 1\r\n`],
  ['s.yaml', `[${OLD}] # End\n`],
  ['s.jsonl', '{"name":"old","steps":[{"say":"0042"}]}'],
])('adding to %s keeps all of %j, and refuses a repeated name', async (name, text) => {
  const file = join(folderWith({ [name]: text }).folder, name);
  await appendScenario(file, SAVED);
  const after = readFileSync(file, 'utf8');
  const cut = [...text].findIndex((char, index) => char !== after[index]);
  expect(cut < 0 || after.endsWith(text.slice(cut))).toBe(true);
  for (const name of ['old', SAVED.name])
    await expect(appendScenario(file, { ...SAVED, name })).rejects.toThrow('already');
  expect(readFileSync(file, 'utf8')).toBe(after);
});
