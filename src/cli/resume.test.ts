import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runsProject, scenarioNamed } from '../../test/runs.ts';
import { progressLabel } from './progress.ts';

const NAMES = Array.from({ length: 24 }, (_, index) => (index % 2 ? `pay ${index}` : `ask ${index}`));
const scenarios = NAMES.map((name) => scenarioNamed(name));
const wholeLines = (file) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** Runs until the request of this number arrives at `to`, or anywhere, and then sends the signal. */
async function stoppedAt(project, number, { args = [], signal = 'SIGKILL', to = undefined } = {}) {
  let seen = 0;
  const running = project.ensayo(['eval', ...args]);
  project.hooks.onRequest = async (where) => {
    if (where !== (to ?? where) || ++seen !== number) return;
    running.child.kill(signal);
    await running;
  };
  const result = await running;
  project.hooks.onRequest = () => {};
  return result;
}

const kill = fc.record({
  request: fc.integer({ min: 1, max: 20 }),
  cut: fc.double({ min: 0, max: 1, noNaN: true }),
});

test.each(fc.sample(fc.tuple(kill, kill), { seed: 7, numRuns: 4 }))(
  'a run killed at %j and at %j, in mid-write, resumes with nothing lost or doubled',
  async (...kills) => {
    const project = await runsProject(scenarios);
    let saved = [];
    for (const [index, { request, cut }] of kills.entries()) {
      await stoppedAt(project, request, { args: index > 0 ? ['--resume'] : [] });
      const [file] = project.runFiles();
      saved = wholeLines(file).filter(({ type }) => type === 'attempt');
      const line = Buffer.from(
        JSON.stringify({ type: 'attempt', scenario: 'ask 22', steps: ['é'.repeat(200)] }),
      );
      appendFileSync(file, line.subarray(0, Math.round(line.length * cut)));
    }
    const asked = project.model.bodies.length;
    const result = await project.ensayo(['eval', '--resume', '--json']);
    const { attempts, summary } = result.json();

    expect(attempts.map(({ scenario }) => scenario)).toEqual(NAMES);
    for (const { type, position, transcript, scenarioDigest, ...attempt } of saved)
      expect(attempts[position]).toEqual(attempt);
    const askedAgain = project.model.bodies.slice(asked).map(({ messages }) => messages[1].content);
    expect(saved.filter(({ scenario }) => askedAgain.includes(scenario))).toEqual([]);
    expect(new Set(project.paid()).size).toBe(project.paid().length);
    for (const { scenario, status, error } of attempts) {
      if (status !== 'passed')
        expect([scenario, error]).toEqual([
          expect.stringMatching(/^pay/),
          expect.stringContaining('real call to "pay"'),
        ]);
      else if (scenario.startsWith('pay')) expect(project.paid()).toContain(scenario);
    }
    expect(summary.total).toBe(NAMES.length);
    expect(project.runFiles()).toHaveLength(1);
    expect(wholeLines(project.runFiles()[0]).filter(({ type }) => type === 'attempt')).toHaveLength(
      NAMES.length,
    );
  },
);

test('Ctrl-C inside a real call keeps what had finished, and that attempt is errored on resuming', async () => {
  const project = await runsProject(scenarios.slice(0, 4));
  const stopped = await stoppedAt(project, 1, {
    args: ['--concurrency', '1', '--json'],
    signal: 'SIGINT',
    to: 'api',
  });
  expect(stopped.code).toBe(130);
  expect(stopped.json()).toMatchObject({ cancelled: true, planned: 4, summary: { total: 1 } });
  expect(stopped.stderr).toContain('add --resume');

  const resumed = await project.ensayo(['eval', '--resume', '--json']);
  expect(resumed.code).toBe(3);
  expect(resumed.json().cancelled).toBeUndefined();
  expect(resumed.json().attempts.map(({ status }) => status)).toEqual([
    'passed',
    'errored',
    'passed',
    'passed',
  ]);
  expect(project.paid()).toEqual(['pay 1', 'pay 3']);
});

test('a resumed run obeys a simulated version given since, and refuses one taken away', async () => {
  const project = await runsProject(scenarios.slice(0, 4));
  const { pay } = project.definition.tools;
  await stoppedAt(project, 1, { args: ['--concurrency', '1'] });
  pay.simulation = { type: 'fixed', text: 'Paid.' };
  project.save();
  expect((await project.ensayo(['eval', '--resume'])).code).toBe(0);

  await stoppedAt(project, 1, { args: ['--concurrency', '1'] });
  pay.simulation = undefined;
  project.save();
  const refused = await project.ensayo(['eval', '--resume']);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('would now really call') });
  expect(project.paid()).toEqual([]);
});

test('a run that another process is working on is not resumed', async () => {
  const project = await runsProject(scenarios.slice(0, 2));
  let second = null;
  project.hooks.onRequest = async () => {
    second ??= project.ensayo(['eval', '--resume']);
    await second;
  };
  expect((await project.ensayo(['eval'])).code).toBe(0);
  expect(await second).toMatchObject({ code: 2, stderr: expect.stringContaining('Another process') });
  expect(project.paid()).toEqual(['pay 1']);
});

test('a resumed run keeps the flags that it was started with, and refuses others', async () => {
  const project = await runsProject(scenarios);
  await stoppedAt(project, 2, { args: ['--repeat', '3', '--only', 'ask 2'] });
  const other = await project.ensayo(['eval', '--resume', '--repeat', '2']);
  expect(other).toMatchObject({ code: 2, stderr: expect.stringContaining('--repeat') });
  const { attempts } = (await project.ensayo(['eval', '--resume', '--json'])).json();
  expect(attempts.map(({ scenario, repeat }) => `${scenario}/${repeat}`)).toEqual([
    'ask 2/1',
    'ask 2/2',
    'ask 2/3',
  ]);
});

test('a damaged line is named, its file is left as it is, and a new run still starts', async () => {
  const project = await runsProject([scenarioNamed('ask'), scenarioNamed('ask more')]);
  await project.ensayo(['eval']);
  const [file] = project.runFiles();
  const damaged = readFileSync(file, 'utf8').replace('{"type":"attempt"', '{"ty');
  writeFileSync(file, damaged);
  expect(await project.ensayo(['eval', '--resume'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('.jsonl:2 is damaged'),
  });
  expect(readFileSync(file, 'utf8')).toBe(damaged);
  expect((await project.ensayo(['eval'])).code).toBe(0);
});

test('a run stops within its budget at any concurrency, and goes on with a larger one', async () => {
  // Each reply is 10 tokens in, so each attempt costs 0.1.
  const asking = NAMES.map((name) => scenarioNamed(`ask ${name}`));
  const project = await runsProject(asking, { model: { price: { input: 10_000, output: 0 } } });
  const stopped = await project.ensayo(['eval', '--budget', '0.7', '--concurrency', '16', '--json']);
  expect(stopped.code).toBe(3);
  expect(stopped.json()).toMatchObject({ overBudget: true, summary: { total: 7 } });
  await project.ensayo(['eval', '--resume']);
  expect(project.model.bodies).toHaveLength(7);

  const resumed = await project.ensayo(['eval', '--resume', '--budget', '2.4', '--json']);
  expect(resumed.code).toBe(0);
  expect(resumed.json().figures.usage.cost).toBeCloseTo(2.4);
});

test.each(['SIGINT', 'SIGKILL'])(
  'what an attempt had spent when %s ended it counts, in the cost and the budget',
  async (signal) => {
    // Each reply costs 1, and each attempt has two.
    const paying = ['pay 1', 'pay 2', 'pay 3'].map((name) => scenarioNamed(name));
    const project = await runsProject(paying, { model: { price: { input: 100_000, output: 0 } } });
    project.definition.tools.pay.readOnly = true;
    project.save();
    const costOf = async (...args) => (await project.ensayo([...args, '--json'])).json().figures.usage.cost;
    await stoppedAt(project, 2, { args: ['--budget', '6', '--concurrency', '1'], signal, to: 'api' });
    expect(await costOf('show', 'last')).toBe(3);

    const resumed = (await project.ensayo(['eval', '--resume', '--json'])).json();
    expect(resumed).toMatchObject({
      overBudget: true,
      summary: { total: 2 },
      figures: { usage: { cost: 5 } },
    });
    expect(await costOf('eval', '--resume', '--budget', '7')).toBe(7);
    expect(project.model.bodies).toHaveLength(7);
  },
);

test('a run of format 1 is resumed, and then says that it is of format 2', async () => {
  const project = await runsProject(['ask 1', 'ask 2'].map((name) => scenarioNamed(name)));
  await stoppedAt(project, 2, { args: ['--concurrency', '1'] });
  const [file] = project.runFiles();
  writeFileSync(file, readFileSync(file, 'utf8').replace('"format":2', '"format":1'));
  expect((await project.ensayo(['eval', '--resume', '--json'])).json().summary.passed).toBe(2);
  expect(wholeLines(file)[0].format).toBe(2);
});

test('a budget is refused while a model has no price', async () => {
  const project = await runsProject(scenarios);
  expect(await project.ensayo(['eval', '--budget', '1'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('price'),
  });
  expect(project.model.bodies).toEqual([]);
});

test('progress gives a rate and the time left', () => {
  expect(progressLabel(0, 100, 0)).toBe('0 of 100 attempts');
  expect(progressLabel(40, 100, 12)).toBe('40 of 100 attempts, 12 a second, about 5 s left');
  expect(progressLabel(40, 1000, 0.1)).toBe('40 of 1000 attempts, 6 a minute, about 2 h 40 min left');
});

test('a run is not resumed once a finished scenario has been renamed', async () => {
  const project = await runsProject(['ask 1', 'ask 2'].map((name) => scenarioNamed(name)));
  await stoppedAt(project, 2, { args: ['--concurrency', '1'] });
  project.definition.evaluations.payments.scenarios[0].name = 'renamed';
  project.save();
  expect(await project.ensayo(['eval', '--resume'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('it has results of ask 1,'),
  });
});

test('a run is not resumed once its results are of another agent or other checks', async () => {
  const project = await runsProject(['ask 1', 'ask 2'].map((name) => scenarioNamed(name)));
  const { agents, evaluations } = project.definition;
  const [finished, unfinished] = evaluations.payments.scenarios;
  await stoppedAt(project, 2, { args: ['--concurrency', '1'] });
  const resume = () => {
    project.save();
    return project.ensayo(['eval', '--resume', '--json']);
  };

  agents.clerk.instructions = 'Be rude.';
  expect((await resume()).json().error.message).toContain('a change to the instructions');
  agents.clerk.instructions = undefined;
  finished.steps[0].expect = [{ contains: 'sorry' }];
  expect((await resume()).json().error.message).toContain('its results of ask 1 are from before an edit');

  finished.steps[0].expect = [{ contains: 'right' }];
  finished.tags = ['quick'];
  unfinished.steps[0].expect = [{ contains: 'sorry' }];
  expect((await resume()).json().attempts).toMatchObject([{ status: 'passed' }, { status: 'failed' }]);
});

test('a resumed run obeys a simulated version that a nested agent has been given since', async () => {
  const project = await runsProject(['ask 1', 'ask 2'].map((name) => scenarioNamed(name)));
  const { agents, tools } = project.definition;
  agents.billing = { model: 'main', instructions: 'Pay.', tools: ['pay'] };
  tools.ask_billing = { type: 'agent', agent: 'billing', description: 'Ask billing.' };
  agents.clerk.tools = ['ask_billing'];
  project.save();
  await stoppedAt(project, 2, { args: ['--concurrency', '1'] });
  tools.ask_billing.simulation = { type: 'fixed', text: 'Paid.' };
  project.save();
  expect((await project.ensayo(['eval', '--resume'])).code).toBe(0);
});

test('Ctrl-C in a direct call exits as interrupted', async () => {
  const project = await runsProject(scenarios.slice(0, 1));
  const calling = project.ensayo(['call', 'pay', '{}']);
  project.hooks.onRequest = async () => {
    calling.child.kill('SIGINT');
    await calling;
  };
  expect((await calling).code).toBe(130);
});
