import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runsProject } from '../../test/runs.ts';

const unnamed = (...messages) => ['say,contains', ...messages.map((say) => `${say},right`)].join('\n');
/** Gives the runs that release 0.1.0 stored for a table with no names. */
const numbered = (...messages) =>
  ['name,say,contains', ...messages.map((say, index) => `scenario ${index + 1},${say},right`)].join('\n');

async function projectWith(table, settings) {
  const project = await runsProject('s.csv', settings);
  const write = (text, name = 's.csv') => writeFileSync(join(project.folder, name), text);
  write(table);
  const evaluate = (...flags) => project.ensayo(['eval', '--json', '--concurrency', '1', ...flags]);
  /** Leaves the run as it was when it had just written this many lines of a type. */
  function cutAfter(type, count) {
    const [file] = project.runFiles();
    const lines = readFileSync(file, 'utf8').trim().split('\n');
    const ends = [...lines.keys()].filter((index) => JSON.parse(lines[index]).type === type);
    writeFileSync(file, `${lines.slice(0, ends[count - 1] + 1).join('\n')}\n`);
  }
  return { ...project, write, evaluate, cutAfter };
}

describe.each([
  ['this release', unnamed],
  ['release 0.1.0', numbered],
])('a row is inserted at the top, after a run of %s', (_, earlier) => {
  test('--failed runs the row that failed, and --baseline finds the one that regressed', async () => {
    const { hooks, write, evaluate } = await projectWith(earlier('ask a', 'ask b'));
    hooks.answer = (say) => (say === 'ask b' ? 'wrong' : 'right');
    write((await evaluate()).stdout, 'baseline.json');
    write(unnamed('ask new', 'ask a', 'ask b'));
    expect((await evaluate('--failed')).json().attempts).toMatchObject([{ scenario: 'ask b' }]);

    hooks.answer = (say) => (say === 'ask new' ? 'right' : 'wrong');
    const result = await evaluate('--baseline', 'baseline.json');
    expect([result.code, result.json().changes]).toMatchObject([
      1,
      { regressed: ['ask a'], added: ['ask new'], removed: [], undecided: [] },
    ]);
  });

  test('--resume repeats no real call', async () => {
    const { write, evaluate, cutAfter, paid } = await projectWith(earlier('pay a', 'pay b'));
    await evaluate();
    cutAfter('attempt', 2);
    write(unnamed('pay new', 'pay a', 'pay b'));
    expect((await evaluate('--resume')).json().summary).toMatchObject({ total: 3, passed: 3 });
    expect(paid()).toEqual(['pay a', 'pay b', 'pay new']);
  });
});

test('a run is not resumed when a row that had begun a real call cannot be found', async () => {
  const { write, evaluate, cutAfter, paid } = await projectWith(numbered('pay a'));
  await evaluate();
  cutAfter('claim', 1);
  write(unnamed('pay new', 'pay a'));
  expect([(await evaluate('--resume')).code, paid()]).toEqual([2, ['pay a']]);
});

test('a resumed run that stops again counts the rows that were added', async () => {
  const model = { price: { input: 1, output: 1 } };
  const { write, evaluate, cutAfter } = await projectWith(unnamed('ask a', 'ask b'), { model });
  await evaluate();
  cutAfter('attempt', 1);
  write(unnamed('ask new', 'ask a', 'ask b'));
  const stopped = await evaluate('--resume', '--budget', '0.0000001');
  expect(stopped.stderr).toContain('Stopped after 1 of 3 attempts');
});

test('--failed runs a failed row whose message has been mended', async () => {
  const { hooks, write, evaluate } = await projectWith(unnamed('ask a', 'ask typo'));
  hooks.answer = (say) => (say === 'ask a' ? 'right' : 'wrong');
  await evaluate();
  write(unnamed('ask a', 'ask b'));
  expect((await evaluate('--failed')).json().attempts).toMatchObject([{ scenario: 'ask b' }]);
});

test('a replay file of release 0.1.0 still answers for its rows', async () => {
  const { write, evaluate } = await projectWith(numbered('ask a', 'ask b'));
  await evaluate('--record', 'replies.jsonl');
  write(unnamed('ask a', 'ask b'));
  expect((await evaluate('--replay', 'replies.jsonl')).json().summary).toMatchObject({ passed: 2 });
});
