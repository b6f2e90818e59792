import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith } from '../../test/cli.ts';
import { answer, call, httpServer, lastMessage, modelServer, sendJson } from '../../test/servers.ts';

const project = readFileSync(new URL('ensayo.yaml', import.meta.url));
const ensayo = (args, env) => folderWith({ 'ensayo.yaml': project }).ensayo(args, { env });

test('it rehearses with no key, and says that its tools are simulated and its model scripted', async () => {
  const { code, stdout } = await ensayo(['eval'], { SEARCH_URL: undefined });
  expect(stdout).toMatch(/the real tool was not called.*1 passed.*Scripted model/s);
  expect(code).toBe(0);
});

test('live, it really searches, and the offers reach the second agent', async () => {
  const results = [{ title: 'Mug', url: 'https://mugs.example/', content: '9 euros' }];
  const search = await httpServer((_request, response) => sendJson(response, { results }));
  const model = await modelServer([
    call('web_search', 'mug price'),
    answer('9 euros at mugs'),
    answer('About 9.'),
  ]);
  const { stdout } = await ensayo(['ask', 'price', 'a mug', '--model', `${model.baseUrl}#test`], {
    SEARCH_URL: search.url,
  });
  expect(stdout).toBe('About 9.\n');
  expect(model.bodies.map(lastMessage)).toEqual([
    'Research the price of a mug',
    expect.stringContaining('https://mugs.example/'),
    'Sum up these offers for a mug:\n9 euros at mugs',
  ]);
});
