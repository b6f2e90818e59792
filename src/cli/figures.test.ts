import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../test/cli.ts';
import { runsProject, scenarioNamed } from '../../test/runs.ts';
import { buildProgram } from './program.ts';

const FORMATS = ['junit', 'markdown', 'csv', 'html'];
const REPORTS = FORMATS.flatMap((format) => [`--${format}`, `report.${format}`]);

/** A scripted model that has no reply for a scenario makes its attempt errored. */
const replying = (text, names) => ({
  provider: 'scripted',
  replies: names.map((when) => ({ when, replies: [text] })),
});

function projectWith(models, scenarios) {
  const { folder, ensayo } = folderWith({
    'ensayo.yaml': {
      models,
      agents: { clerk: { model: 'good', tools: ['calculator'] } },
      evaluations: { checks: { agent: 'clerk', scenarios } },
    },
  });
  return { folder, ensayo, report: (format) => readFileSync(join(folder, `report.${format}`), 'utf8') };
}

test('errors qualify every rate, and a scenario is compared with its last decided outcome', async () => {
  const names = ['alpha', 'beta', 'gamma', 'delta'];
  const models = {
    good: replying('right', names),
    shaky: replying('right', ['alpha']),
    lazy: replying('no', names),
  };
  const { folder, ensayo, report } = projectWith(
    models,
    names.map((name) => scenarioNamed(name)),
  );
  await ensayo(['eval']);

  const shaky = await ensayo(['eval', '--model', 'shaky', '--min-pass-rate', '0.9', '--json', ...REPORTS]);
  const qualified = '25% to 100%: 3 could not be run';
  expect(shaky.code).toBe(3);
  expect(shaky.stderr).toContain(`Pass rate ${qualified}`);
  expect(shaky.stderr).toContain('of the scenarios that ran, none changed');
  expect(shaky.stderr).toContain('The pass rate may be below 0.9');
  for (const format of ['junit', 'markdown', 'csv']) expect(report(format), format).toContain(qualified);
  writeFileSync(join(folder, 'shaky.json'), shaky.stdout);

  const lazy = await ensayo(['eval', '--model', 'lazy', '--json']);
  expect(lazy.json().changes.regressed.toSorted()).toEqual(names.toSorted());
  expect(lazy.stderr).toContain('which passed 25% to 100% (3 could not be run)');
  expect(lazy.stderr).toContain('two runs: the model, from shaky (scripted) to lazy (scripted).');

  const [listed, compared, gated] = await Promise.all([
    ensayo(['runs']),
    ensayo(['compare', 'shaky.json', lazy.json().id]),
    ensayo(['eval', '--model', 'lazy', '--baseline', 'shaky.json', '--only', 'beta']),
  ]);
  expect(listed.stdout).toMatch(/4 regressed, differs in model.*\n.*25% to 100% .*3 could not be run/);
  expect(compared.stdout).toContain(`Baseline  passes ${qualified}`);
  expect(compared.stdout).toContain('the model, from shaky (scripted) to lazy (scripted)');
  expect(gated).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('neither passed nor failed in the baseline'),
  });
});

test('a scenario with no checks is shown as such, and reaches no least pass rate', async () => {
  const { ensayo, report } = projectWith({ good: replying('Hello.', ['Hi']) }, [
    { name: 'greeting', steps: [{ say: 'Hi' }] },
  ]);
  const [plain, gated] = await Promise.all([
    ensayo(['eval', ...REPORTS]),
    ensayo(['eval', '--min-pass-rate', '0']),
  ]);
  expect(plain.code).toBe(0);
  expect(plain.stdout).toMatch(/NO CHECKS greeting.*0 passed, 0 failed, 0 errored, 1 with no checks/s);
  expect(report('junit')).toMatch(/skipped="1".*<skipped message="This scenario has no checks\."/s);
  expect(report('markdown')).toMatch(/^### ⚠️ 1 attempt had no checks\./);
  expect(report('csv')).toContain('"greeting",1,"unchecked"');
  expect(gated).toMatchObject({ code: 1, stdout: expect.stringContaining('No scenario has checks') });
});

test('--failed after a stopped run takes those that still fail, and those that have no result', async () => {
  const project = await runsProject(['a', 'b', 'c', 'd'].map((name) => scenarioNamed(name)));
  const failed = async () =>
    (await project.ensayo(['eval', '--failed', '--json'])).json().attempts.map(({ scenario }) => scenario);
  async function stopAt(last) {
    const running = project.ensayo(['eval', '--concurrency', '1']);
    project.hooks.onRequest = async () => {
      if (project.model.bodies.at(-1).messages[1].content !== last) return;
      running.child.kill('SIGINT');
      await running;
    };
    expect((await running).code).toBe(130);
    project.hooks.onRequest = () => {};
  }

  project.hooks.answer = (name) => (['b', 'd'].includes(name) ? 'wrong' : 'right');
  await stopAt('b');
  expect(await failed()).toEqual(['b', 'c', 'd']);
  project.hooks.answer = () => 'right';
  await stopAt('c');
  expect(await failed()).toEqual(['d']);
});

test('a flag that takes one value is refused when it is given twice, in every command', async () => {
  const flagsOf = (command, path) => [
    ...command.options
      .filter(({ required }) => required)
      .map(({ long, argChoices }) => ({ path, long, argChoices })),
    ...command.commands.flatMap((inner) => flagsOf(inner, [...path, inner.name()])),
  ];
  const quiet = (command) => {
    command.configureOutput({ writeErr() {} });
    for (const inner of command.commands) quiet(inner.action(() => {}));
    return command;
  };
  const values = { '--margin': '0.1', '--url': 'http://shop.example', '--email': 'ana@shop.example' };
  const repeatable = new Set();
  for (const { path, long, argChoices } of flagsOf(buildProgram('0'), [])) {
    const value = argChoices?.[0] ?? values[long] ?? '1';
    const parsed = quiet(buildProgram('0')).parseAsync([...path, long, value, `${long}=${value}`], {
      from: 'user',
    });
    const error = await parsed.then(
      () => undefined,
      (fault) => fault,
    );
    if (!error?.message.includes(`${long} takes one value`)) repeatable.add(long);
  }
  expect([...repeatable].sort()).toEqual(['--allow-host', '--approve', '--only']);

  const twice = await folderWith().ensayo(['eval', '--model', 'a', '--model', 'b', '--json']);
  expect([twice.code, twice.json().error.code]).toEqual([2, 'usage']);
});
