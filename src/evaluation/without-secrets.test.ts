import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { oneStep } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { answer, call, modelServer } from '../../test/servers.ts';

test('a key that the model echoes reaches neither the run file nor a report', async () => {
  const apiKey = 'sk-planted-41';
  const { baseUrl } = await modelServer([call('calculator', apiKey), answer(`Your key is ${apiKey}.`)]);
  const { ensayo, folder } = folderWith({
    'ensayo.yaml': {
      models: { main: { provider: 'openai-compatible', baseUrl, model: 'm', apiKey } },
      agents: { clerk: { model: 'main', tools: ['calculator'] } },
      evaluations: { e: { agent: 'clerk', scenarios: [oneStep({ equals: 'Four.' })] } },
    },
  });
  const reports = ['html', 'markdown', 'junit', 'csv'];
  const { stdout, stderr, json } = await ensayo([
    'eval',
    '--json',
    ...reports.flatMap((kind) => [`--${kind}`, kind]),
  ]);
  expect(json().attempts[0].steps[0].output).toBe('Your key is [secret].');
  const runs = readdirSync(join(folder, '.ensayo/runs')).map((name) => join('.ensayo/runs', name));
  const saved = [...reports, ...runs].map((name) => readFileSync(join(folder, name), 'utf8'));
  expect([stdout, stderr, ...saved].filter((text) => text.includes(apiKey))).toEqual([]);
});
