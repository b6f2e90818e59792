import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runsProject, scenarioNamed } from '../../test/runs.ts';

const namesIn = (result) => result.json().attempts.map(({ scenario }) => scenario);
const timesAsked = ({ model }, name) =>
  model.bodies.filter(({ messages }) => messages[1].content === name).length;

/** The agent gives these answers in turn, by scenario, and then the right one. */
function answerWith({ hooks, model }, answers) {
  model.bodies.length = 0;
  hooks.answer = (name) => answers[name]?.shift() ?? 'right';
}

test('against a baseline, what failed there too is forgiven, and so is what passes when tried again', async () => {
  const project = await runsProject(
    ['steady', 'flaky', 'broken', 'mended', 'gone'].map((name) => scenarioNamed(name)),
  );
  answerWith(project, { broken: ['wrong'], mended: ['wrong'] });
  writeFileSync(join(project.folder, 'base.json'), (await project.ensayo(['eval', '--json'])).stdout);
  project.definition.evaluations.payments.scenarios.splice(4, 1, scenarioNamed('new'));
  project.save();

  answerWith(project, { flaky: ['wrong'], broken: ['wrong'] });
  const forgiven = await project.ensayo(['eval', '--baseline', 'base.json', '--json']);
  expect(forgiven.code).toBe(0);
  expect(['steady', 'flaky', 'broken', 'new'].map((name) => timesAsked(project, name))).toEqual([1, 2, 1, 1]);
  expect(forgiven.json()).toMatchObject({
    summary: { total: 5, passed: 3, failed: 2 },
    changes: { regressed: [], recovered: ['flaky'], fixed: ['mended'], added: ['new'], removed: ['gone'] },
  });

  answerWith(project, { steady: ['wrong', 'wrong', 'wrong', 'wrong'] });
  const regressed = await project.ensayo(['eval', '--baseline', 'base.json', '--repeat', '3']);
  expect(regressed.code).toBe(1);
  expect(timesAsked(project, 'steady')).toBe(4);
  expect(regressed.stdout).toContain('Regressed: "steady"');

  answerWith(project, { steady: ['wrong', 'right', 'wrong'] });
  const repeats = ['--repeat', '2', '--concurrency', '1'];
  expect((await project.ensayo(['eval', '--baseline', 'base.json', ...repeats])).code).toBe(1);
});

test('a baseline that is missing, is no run, or is of another evaluation is refused before anything runs', async () => {
  const project = await runsProject([scenarioNamed('one')]);
  const other = { id: 'x', evaluation: 'other', summary: { passRate: 1 }, attempts: [] };
  writeFileSync(join(project.folder, 'other.json'), JSON.stringify(other));
  const refusals = {
    'none.json': 'There is no baseline',
    'ensayo.yaml': 'is not a run',
    'other.json': 'a run of "other"',
  };
  for (const [file, message] of Object.entries(refusals))
    expect(await project.ensayo(['eval', '--baseline', file])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  expect(project.model.bodies).toEqual([]);
});

test('--only picks by name or tag, and --failed picks what did not pass last time', async () => {
  const project = await runsProject([
    scenarioNamed('a', { tags: ['smoke'] }),
    scenarioNamed('b'),
    scenarioNamed('c'),
  ]);
  const typo = await project.ensayo(['eval', '--only', 'smoek']);
  expect(typo).toMatchObject({ code: 2, stderr: expect.stringContaining('mean "smoke"') });

  answerWith(project, { c: ['wrong'] });
  expect(namesIn(await project.ensayo(['eval', '--only', 'smoke', '--only', 'c', '--json']))).toEqual([
    'a',
    'c',
  ]);
  expect(namesIn(await project.ensayo(['eval', '--failed', '--json']))).toEqual(['c']);
  const nothing = await project.ensayo(['eval', '--failed', '--json']);
  expect([nothing.code, namesIn(nothing)]).toEqual([0, []]);
});

test('a run gives its tokens, cost, latency and flaky scenarios, and what changed since the last', async () => {
  const project = await runsProject([scenarioNamed('a'), scenarioNamed('b')], {
    model: { price: { input: 1000, output: 2000 } },
  });
  const first = (await project.ensayo(['eval', '--json'])).json();
  answerWith(project, { b: ['wrong'] });
  const { figures, changes, attempts } = (await project.ensayo(['eval', '--repeat', '2', '--json'])).json();

  expect(figures.flaky).toEqual(['b']);
  expect(figures.usage).toEqual({ inputTokens: 40, outputTokens: 20, cost: expect.closeTo(0.08) });
  const durations = attempts.map(({ durationMs }) => durationMs).sort((a, b) => a - b);
  expect(figures.latencyMs).toEqual({ median: durations[1], p95: durations[3] });
  expect(changes).toMatchObject({ since: first.id, passRateBefore: 1, regressed: ['b'] });
  expect(attempts.some(({ retry }) => retry)).toBe(false);
});
