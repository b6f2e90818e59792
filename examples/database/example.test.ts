import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith } from '../../test/cli.ts';
import { answer, modelServer } from '../../test/servers.ts';

const copyOfExample = () =>
  folderWith(
    Object.fromEntries(
      ['ensayo.yaml', 'shop.sql'].map((name) => [name, readFileSync(new URL(name, import.meta.url))]),
    ),
  );

test('the rehearsal passes with no database to connect to, and says that its model is scripted', async () => {
  const result = await copyOfExample().ensayo(['eval', '--json']);
  const { summary, attempts } = result.json();
  expect([result.code, summary.passed, result.stderr]).toEqual([
    0,
    4,
    expect.stringContaining('Scripted model'),
  ]);
  expect(attempts.map(({ steps }) => steps.at(-1).toolsUsed[0])).toMatchObject([
    { output: [{ n: 2 }], simulated: true },
    { output: [{ euros: 86 }] },
    { output: [] },
    { error: expect.stringContaining('read-only') },
  ]);
});

test('a model that only claims to have cancelled is found out', async () => {
  const { baseUrl, bodies } = await modelServer([answer('Order A-118 is cancelled.')]);
  const { code, stdout } = await copyOfExample().ensayo(['eval', '--model', `${baseUrl}#other`]);
  expect([code, stdout]).toEqual([1, expect.stringContaining('but it gave [{"status":"paid"}]')]);
  expect(bodies[0].messages[0].content).toContain('SQLite dialect');
});
