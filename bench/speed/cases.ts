import { promptfooSeconds } from '../peers/promptfoo.ts';
import { type Case, printedBy, wallTimeOf } from './case.ts';
import { startInstantModel } from './instant-model.ts';
import { measureRun, REQUESTS_PER_SCENARIO } from './scenarios.ts';

const SLOW_MS = 500;
const AT_ONCE = 256;
const WAVES = 30;
const QUESTIONS = 5000;

const oneCall = { calls: REQUESTS_PER_SCENARIO - 1, chunkChars: 40 };
export const quickModel = await startInstantModel(oneCall);
export const slowModel = await startInstantModel({ ...oneCall, delayMs: SLOW_MS });
const model = await startInstantModel();
const answering = await startInstantModel({ calls: 0, chunkChars: 1000 });

function ofAgents(name: string, unit: string, figure: 'cpu' | 'memory', baseUrl: string): Case {
  const of = (contender: string) =>
    printedBy(
      '--import',
      './bench/peers/loopback-only.js',
      'bench/built/agents.mjs',
      figure,
      contender,
      baseUrl,
    );
  return {
    rows: [{ name: `${name}, beside a bare node:http loop`, unit, goal: 1.5 }],
    rounds: 5,
    baseline: of('bare'),
    ensayo: of('ensayo'),
    peers: { LangChain: of('LangChain'), 'the AI SDK': of('AI SDK') },
  };
}

/** `argumentsAt` gives the script's arguments for a size. */
async function tenfold(
  what: string,
  size: number,
  script: string,
  argumentsAt: (size: string) => string[] | Promise<string[]>,
): Promise<Case> {
  const at = async (each: number) =>
    printedBy('--import', 'tsx', `bench/speed/${script}.ts`, ...(await argumentsAt(String(each))));
  const name = `${(10 * size).toLocaleString('en')} ${what}, beside ${size.toLocaleString('en')}`;
  return {
    rows: [{ name, unit: 'ms', goal: 11 }],
    rounds: 3,
    baseline: await at(size),
    ensayo: await at(10 * size),
  };
}

export const cases: Case[] = [
  ofAgents('CPU for a streamed iteration', 'µs', 'cpu', model),
  ofAgents(
    'Peak memory with 500 agents at once',
    'MiB',
    'memory',
    await startInstantModel({ delayMs: SLOW_MS }),
  ),
  {
    rows: [{ name: 'Scenarios a second, beside promptfoo', unit: '/s', goal: 30, isRate: true }],
    rounds: 1,
    baseline: async () => [QUESTIONS / (await promptfooSeconds(answering, QUESTIONS, 16))],
    ensayo: async () => [QUESTIONS / (await measureRun(answering, QUESTIONS, 16, { callsTool: false }))[0]],
  },
  {
    rows: [{ name: '`ensayo --version`, beside bare Node', unit: 'ms', goal: 1.5 }],
    rounds: 41,
    baseline: wallTimeOf('-e', ''),
    ensayo: wallTimeOf('dist/cli.cjs', '--version'),
  },
  {
    rows: [{ name: 'Importing the library, beside bare Node', unit: 'ms', goal: 3 }],
    rounds: 41,
    baseline: wallTimeOf('-e', ''),
    ensayo: wallTimeOf('dist/index.js'),
  },
  await tenfold('characters in a reply', 20_000, 'growth', async (size) => [
    await startInstantModel({ calls: 0, answerChars: Number(size) }),
  ]),
  await tenfold('messages of history', 500, 'growth', (size) => [answering, 'history', size]),
  await tenfold('tools', 100, 'growth', (size) => [quickModel, 'tools', size]),
  await tenfold('OpenAPI operations loaded', 200, 'openapi', (size) => [size]),
  {
    rows: [
      { name: 'Time for 100,000 scenarios, beside 10,000', unit: 's', goal: 11 },
      { name: 'Peak memory for 100,000 scenarios, beside 10,000', unit: 'MiB', goal: 1.5 },
    ],
    rounds: 1,
    baseline: () => measureRun(quickModel, 10_000, 16),
    ensayo: () => measureRun(quickModel, 100_000, 16),
  },
  {
    rows: [{ name: 'Scenarios on a 500 ms model, 256 at once, beside the ideal', unit: 's', goal: 1.1 }],
    rounds: 1,
    baseline: () => [(WAVES * REQUESTS_PER_SCENARIO * SLOW_MS) / 1000],
    ensayo: () => measureRun(slowModel, WAVES * AT_ONCE, AT_ONCE),
  },
];
