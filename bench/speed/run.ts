/** `npm run bench`: each case beside its baseline, measured in turns in the same run. */
import { cpus } from 'node:os';
import { build } from 'tsdown';
import { median } from '../median.ts';
import { serverCases } from '../server/cases.ts';
import type { Case } from './case.ts';
import { cases } from './cases.ts';

// Loading extra certificates can triple Node's start-up time, which would flatter every ratio.
delete process.env.NODE_EXTRA_CA_CERTS;
// So would a TypeScript loader's memory.
await build({
  config: false,
  entry: 'bench/speed/agents.ts',
  outDir: 'bench/built',
  deps: { skipNodeModulesBundle: true },
  logLevel: 'error',
  dts: false,
});

const printRow = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

async function measure({ rows, rounds, peers = {}, ...sides }: Case): Promise<void> {
  const taken = { baseline: [] as number[][], ensayo: [] as number[][] };
  for (let round = 0; round < rounds; round++) {
    for (const side of ['baseline', 'ensayo'] as const) taken[side].push(await sides[side]());
  }
  const ofPeers = new Map<string, number[]>();
  for (const [name, peer] of Object.entries(peers)) ofPeers.set(name, await peer());

  for (const [index, { name, unit, goal, isRate }] of rows.entries()) {
    const medianOf = (side: number[][]): number => median(side.map((figures) => Number(figures[index])));
    const [baseline, ensayo] = [medianOf(taken.baseline), medianOf(taken.ensayo)];
    const cells = (value: number): string[] => [
      ...[baseline, value].map((each) => `${each.toFixed(1)} ${unit}`),
      (value / baseline).toFixed(2),
    ];
    const isMet = isRate ? ensayo / baseline >= goal : ensayo / baseline <= goal;
    printRow(name, ...cells(ensayo), `at ${isRate ? 'least' : 'most'} ${goal}: ${isMet ? 'met' : 'missed'}`);
    for (const [peer, figures] of ofPeers)
      printRow(`The same, for ${peer}`, ...cells(Number(figures[index])), '');
  }
}

console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}. The model is scripted.\n`,
);
const postgres = process.env.ENSAYO_BENCH_POSTGRES;
if (!postgres) console.log('The cases on PostgreSQL are left out: set ENSAYO_BENCH_POSTGRES to run them.\n');
printRow('Case', 'Baseline', 'Measured', 'Ratio', 'Goal');
printRow(...Array(5).fill('---'));
const wanted = new RegExp(process.argv[2] ?? '', 'i');
for (const each of [...cases, ...serverCases(postgres)]) {
  if (each.rows.some(({ name }) => wanted.test(name))) await measure(each);
}
