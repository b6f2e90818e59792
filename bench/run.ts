/** `npm run bench`: each case beside its baseline, measured in turns in the same run. */

import { execFile, execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { promisify } from 'node:util';
import { startInstantModel } from './instant-model.ts';
import { median } from './median.ts';
import { measureRun, REQUESTS_PER_SCENARIO } from './scenarios.ts';
import { appFigures } from './server/app.ts';
import { pageTimes } from './server/pages.ts';
import { throughput } from './server/workers.ts';

/** Gives one figure for each of its case's rows. */
type Measure = () => number[] | Promise<number[]>;

interface Row {
  name: string;
  unit: string;
  /** The most that Ensayo should take, as a multiple of the baseline. */
  goal: number;
  /** More is better, so the goal is the least. */
  isRate?: boolean;
}

interface Case {
  rows: Row[];
  rounds: number;
  baseline: Measure;
  ensayo: Measure;
}

/** What a script prints when it is run in a process of its own. */
const printedBy =
  (...args: string[]): Measure =>
  async () => [Number((await promisify(execFile)(process.execPath, ['--import', 'tsx', ...args])).stdout)];

const wallTimeOf =
  (...args: string[]): Measure =>
  () => {
    const startedAt = performance.now();
    execFileSync(process.execPath, args);
    return [performance.now() - startedAt];
  };

// Loading extra certificates can triple Node's start-up time, which would flatter every ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

const SLOW_MS = 500;
const AT_ONCE = 256;
const WAVES = 30;

const model = await startInstantModel();
const oneCall = { calls: REQUESTS_PER_SCENARIO - 1, chunkChars: 40 };
const quickModel = await startInstantModel(oneCall);
const slowModel = await startInstantModel({ ...oneCall, delayMs: SLOW_MS });

const postgres = process.env.ENSAYO_BENCH_POSTGRES;

const pagesOn = (store: string, address?: string): Case => ({
  rows: ['runs', 'attempts'].map((items) => ({
    name: `Server on ${store}: a page of ${items} with 1,000,000 attempts stored, beside 10,000`,
    unit: 'ms',
    goal: 2,
  })),
  rounds: 1,
  baseline: () => pageTimes(address, quickModel.baseUrl, 10_000),
  ensayo: () => pageTimes(address, quickModel.baseUrl, 1_000_000),
});

function workersOn(address: string): Case {
  const rateOf = (workers: number): Promise<number> => throughput(address, slowModel.baseUrl, workers);
  const row = (workers: number, goal: number): Row => ({
    name: `Server on PostgreSQL: ${workers} workers on a 500 ms model, beside one`,
    unit: 'attempts/s',
    goal,
    isRate: true,
  });
  return {
    rows: [row(2, 1.75), row(4, 3.5)],
    rounds: 1,
    baseline: async () => Array(2).fill(await rateOf(1)),
    ensayo: async () => [await rateOf(2), await rateOf(4)],
  };
}

const cases: Case[] = [
  {
    rows: [{ name: 'CPU for a streamed iteration, beside a bare node:http loop', unit: 'µs', goal: 1.5 }],
    rounds: 5,
    baseline: printedBy('bench/iteration.ts', 'bare', model.baseUrl),
    ensayo: printedBy('bench/iteration.ts', 'ensayo', model.baseUrl),
  },
  {
    rows: [{ name: '`ensayo --version`, beside bare Node', unit: 'ms', goal: 1.5 }],
    rounds: 41,
    baseline: wallTimeOf('-e', ''),
    ensayo: wallTimeOf('dist/cli.cjs', '--version'),
  },
  {
    rows: [
      { name: 'Loading an OpenAPI document of 2,000 operations, beside one of 200', unit: 'ms', goal: 11 },
    ],
    rounds: 5,
    baseline: printedBy('bench/openapi.ts', '200'),
    ensayo: printedBy('bench/openapi.ts', '2000'),
  },
  {
    rows: [
      { name: 'Time for 100,000 scenarios, beside 10,000', unit: 's', goal: 11 },
      { name: 'Peak memory for 100,000 scenarios, beside 10,000', unit: 'MiB', goal: 1.5 },
    ],
    rounds: 1,
    baseline: () => measureRun(quickModel.baseUrl, 10_000, 16),
    ensayo: () => measureRun(quickModel.baseUrl, 100_000, 16),
  },
  {
    rows: [{ name: 'Scenarios on a 500 ms model, 256 at once, beside the ideal', unit: 's', goal: 1.1 }],
    rounds: 1,
    baseline: () => [(WAVES * REQUESTS_PER_SCENARIO * SLOW_MS) / 1000],
    ensayo: () => measureRun(slowModel.baseUrl, WAVES * AT_ONCE, AT_ONCE),
  },
  {
    rows: [
      {
        name: "Compressed script on the app's first screen, in Spanish, beside the limit",
        unit: 'KB',
        goal: 1,
      },
      {
        name: 'Slow frame (95th percentile) while the app scrolls 10,000 attempts, beside 60 a second',
        unit: 'ms',
        goal: 1.1,
      },
    ],
    rounds: 1,
    baseline: () => [250, 1000 / 60],
    ensayo: () => appFigures(quickModel.baseUrl, 10_000),
  },
  pagesOn('SQLite'),
  ...(postgres ? [pagesOn('PostgreSQL', postgres), workersOn(postgres)] : []),
];

console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}. The model is scripted.\n`,
);
if (!postgres) console.log('The cases on PostgreSQL are left out: set ENSAYO_BENCH_POSTGRES to run them.\n');
console.log('| Case | Baseline | Ensayo | Ratio | Goal |\n| --- | --- | --- | --- | --- |');
const wanted = process.argv[2]?.toLowerCase() ?? '';
const isWanted = ({ rows }: Case): boolean => rows.some(({ name }) => name.toLowerCase().includes(wanted));
for (const { rows, rounds, ...measures } of cases.filter(isWanted)) {
  const taken = { baseline: [] as number[][], ensayo: [] as number[][] };
  for (let round = 0; round < rounds; round++) {
    for (const side of ['baseline', 'ensayo'] as const) taken[side].push(await measures[side]());
  }
  for (const [index, { name, unit, goal, isRate }] of rows.entries()) {
    const medianOf = (side: number[][]): number => median(side.map((figures) => Number(figures[index])));
    const [baseline, ensayo] = [medianOf(taken.baseline), medianOf(taken.ensayo)];
    const isMet = isRate ? ensayo / baseline >= goal : ensayo / baseline <= goal;
    const verdict = `at ${isRate ? 'least' : 'most'} ${goal}: ${isMet ? 'met' : 'missed'}`;
    const figures = [baseline, ensayo].map((value) => `${value.toFixed(1)} ${unit}`);
    console.log(`| ${[name, ...figures, (ensayo / baseline).toFixed(2), verdict].join(' | ')} |`);
  }
}
for (const each of [model, quickModel, slowModel]) each.close();
