/** `npm run bench`: each case beside its baseline, measured in turns in the same run. */
import { execFile, execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { promisify } from 'node:util';
import { startInstantModel } from './instant-model.ts';

type Measure = () => number | Promise<number>;

interface Case {
  name: string;
  unit: string;
  rounds: number;
  /** The most that Ensayo should take, as a multiple of the baseline. */
  goal: number;
  baseline: Measure;
  ensayo: Measure;
}

const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** What a script prints when it is run in a process of its own. */
const printedBy =
  (...args: string[]): Measure =>
  async () =>
    Number((await promisify(execFile)(process.execPath, ['--import', 'tsx', ...args])).stdout);

const wallTimeOf =
  (...args: string[]): Measure =>
  () => {
    const startedAt = performance.now();
    execFileSync(process.execPath, args);
    return performance.now() - startedAt;
  };

// Loading extra certificates can triple Node's start-up time, which would flatter every ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

const model = await startInstantModel();

const cases: Case[] = [
  {
    name: 'CPU for a streamed iteration, beside a bare node:http loop',
    unit: 'µs',
    rounds: 5,
    goal: 1.5,
    baseline: printedBy('bench/iteration.ts', 'bare', model.baseUrl),
    ensayo: printedBy('bench/iteration.ts', 'ensayo', model.baseUrl),
  },
  {
    name: '`ensayo --version`, beside bare Node',
    unit: 'ms',
    rounds: 41,
    goal: 1.5,
    baseline: wallTimeOf('-e', ''),
    ensayo: wallTimeOf('dist/cli.cjs', '--version'),
  },
  {
    name: 'Loading an OpenAPI document of 2,000 operations, beside one of 200',
    unit: 'ms',
    rounds: 5,
    goal: 11,
    baseline: printedBy('bench/openapi.ts', '200'),
    ensayo: printedBy('bench/openapi.ts', '2000'),
  },
];

console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}. The model is scripted.\n`,
);
console.log('| Case | Baseline | Ensayo | Ratio | Goal |\n| --- | --- | --- | --- | --- |');
const wanted = process.argv[2]?.toLowerCase() ?? '';
for (const { name, unit, rounds, goal, ...measures } of cases.filter((each) =>
  each.name.toLowerCase().includes(wanted),
)) {
  const taken = { baseline: [] as number[], ensayo: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    for (const side of ['baseline', 'ensayo'] as const) taken[side].push(await measures[side]());
  }
  const [baseline, ensayo] = [median(taken.baseline), median(taken.ensayo)];
  const verdict = `at most ${goal}: ${ensayo / baseline <= goal ? 'met' : 'missed'}`;
  const figures = [baseline, ensayo].map((value) => `${value.toFixed(1)} ${unit}`);
  console.log(`| ${[name, ...figures, (ensayo / baseline).toFixed(2), verdict].join(' | ')} |`);
}
model.close();
