import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../test/cli.ts';
import { reportedProject } from '../../test/reported-project.ts';
import { english } from '../definitions/reason.ts';

const reportsIn = (folder) =>
  ['junit', 'markdown', 'csv', 'html'].flatMap((format) => [`--${format}`, `${folder}/${format}`]);

test('past runs are listed, shown and compared without a project that opens', async () => {
  const { folder, ensayo } = folderWith({ 'ensayo.json': reportedProject() });
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  const before = await ensayo(['eval', '--json']);
  const after = (await ensayo(['eval', '--json', '--model', 'small', ...reportsIn('new/then')])).json();
  writeFileSync(join(folder, 'before.json'), before.stdout);
  writeFileSync(join(folder, 'ensayo.json'), '{');

  expect((await ensayo(['show', after.id.slice(-6), '--json', ...reportsIn('now')])).json()).toEqual(after);
  expect(readdirSync(join(folder, 'now')).sort()).toEqual(['csv', 'html', 'junit', 'markdown']);
  for (const name of readdirSync(join(folder, 'now')))
    expect(read(`now/${name}`)).toBe(read(`new/then/${name}`));
  const failed = (await ensayo(['show', 'last', '--failed', '--json'])).json();
  expect(failed.attempts.map(({ scenario }) => scenario)).toEqual(['second']);
  expect(failed.warnings[0]).toMatch(/^This shows 1 of 2 attempts/);
  expect(failed.warningsData.map(english)).toEqual(failed.warnings);
  expect(await ensayo(['show', '2'])).toMatchObject({ code: 2, stderr: expect.stringContaining('several') });

  const compared = await ensayo(['compare', 'before.json', 'last', '--json', ...reportsIn('both')]);
  expect(compared.code).toBe(1);
  expect(compared.json()).toMatchObject({
    verdict: 'inconclusive',
    difference: { estimate: -0.5 },
    changes: { regressed: ['second'] },
  });
  expect(read('both/markdown')).toMatch(/^### ⚠️ Inconclusive.*Scripted model.*`second`: 100% → 0%/s);
  expect(read('both/junit')).toContain('<failure message="Inconclusive');
  expect(read('both/csv')).toContain('"candidate","second",1,"failed","worse"');

  const saved = `.ensayo/runs/${after.id}.jsonl`;
  writeFileSync(join(folder, saved), read(saved).slice(0, -20));
  writeFileSync(join(folder, '.ensayo/runs/9.jsonl'), `${read(saved).split('\n')[0]}\nnonsense\n`);
  const listed = await ensayo(['runs', 'refunds', '--json']);
  expect(listed.stderr).toContain('9.jsonl:2 is damaged');
  expect(listed.json().items).toMatchObject([
    { id: after.id, status: 'unfinished' },
    { id: before.json().id, status: 'finished' },
  ]);
  const { stdout } = await ensayo(['runs', '--limit', '1']);
  expect(stdout).toMatch(/^RUN .*\n.* 1\/2 +50% +unfinished at 2 of 2, scripted\n$/);
});

test.each([
  [['--html', 'ensayo.json'], 'it is not a report'],
  [['--csv', 'cases.ndjson'], 'it is not a report'],
  [['--junit', '.'], 'it is a folder'],
  [['--junit', 'cases.ndjson/out.xml'], 'cannot write cases.ndjson/out.xml'],
  [['--junit', 'out', '--html', 'out'], '--junit names it too'],
])('%j is refused before anything runs', async (flags, reason) => {
  const files = {
    'ensayo.json': reportedProject('cases.ndjson'),
    'cases.ndjson': '{"name":"first","steps":[{"say":"Hello"}]}',
  };
  const { folder, ensayo } = folderWith(files);
  expect(await ensayo(['eval', ...flags])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(reason),
  });
  expect(existsSync(join(folder, '.ensayo'))).toBe(false);
  for (const [name, content] of Object.entries(files))
    expect(readFileSync(join(folder, name), 'utf8')).toBe(content);
});
