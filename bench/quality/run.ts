/** `npm run bench:quality`: how often a real model makes the right calls, through each contender. */
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { pairedInterval, pairsOf } from '../../src/evaluation/paired-interval.ts';
import { wilsonInterval } from '../../src/evaluation/statistics.ts';
import { langchain } from '../peers/langchain.ts';
import { type Case, SETS, sample } from './bfcl.ts';
import { native, xml, xmlWithGrammar } from './ensayo.ts';
import { type Contender, Referee } from './referee.ts';
import { type Completion, savedModel } from './saved-model.ts';

const CONTENDERS: Record<string, Contender> = { xml, grammar: xmlWithGrammar, native, langchain };
const AT_ONCE = 20;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    tune: { type: 'boolean' },
    failures: { type: 'boolean' },
    only: { type: 'string', multiple: true },
    size: { type: 'string' },
  },
});
const [folder, choice = ''] = positionals;
const [baseUrl, model] = choice.split('#');
if (!folder || !baseUrl || !model)
  throw new Error('Give the folder of BFCL, and URL#MODEL for a server on loopback.');

const cases = sample(folder, flags.tune ? 0 : 1, Number(flags.size ?? (flags.tune ? 12 : 50)));
const server = await savedModel(
  baseUrl,
  join(import.meta.dirname, '../replies', `${encodeURIComponent(model)}.jsonl`),
);

type Result = { referee: Referee; replies: Completion[] };

async function play(name: string, played: Case): Promise<Result> {
  const { baseUrl: lent, replies } = server.lend();
  const referee = new Referee(played);
  await CONTENDERS[name]?.(referee, { baseUrl: lent, model: String(model) });
  if (flags.failures && !referee.isRight) {
    const said = replies.map(({ choices: [first] }) =>
      JSON.stringify(first?.message.tool_calls ?? first?.message.content),
    );
    console.error(
      [`${name}, ${played.id}: ${played.question}`, JSON.stringify(played.answers), ...said].join('\n  '),
    );
  }
  return { referee, replies };
}

async function playAll(name: string): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = cases.entries();
  async function takeTurns(): Promise<void> {
    for (const [index, played] of waiting) results[index] = await play(name, played);
  }
  await Promise.all(Array.from({ length: AT_ONCE }, takeTurns));
  return results;
}

const points = (share: number): string => (100 * share).toFixed(1);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const rightOf = (results: Result[]): number[] => results.map(({ referee }) => Number(referee.isRight));

function rowOf(name: string, results: Result[]): string[] {
  const right = sum(rightOf(results));
  const replies = results.flatMap((result) => result.replies);
  const perCase = (key: keyof Completion['usage']): string =>
    (sum(replies.map(({ usage }) => usage[key])) / cases.length).toFixed(0);
  return [
    name,
    `${points(right / cases.length)}% (${wilsonInterval(right / cases.length, cases.length)
      .map(points)
      .join(' to ')})`,
    ...SETS.map((set) => String(sum(rightOf(results.filter(({ referee }) => referee.case.set === set))))),
    `${points(sum(results.map(({ referee }) => referee.unreadable)) / replies.length)}%`,
    `${perCase('prompt_tokens')} + ${perCase('completion_tokens')}`,
  ];
}

const printRow = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
const header = ['Contender', 'Right (95% interval)', ...SETS, 'Unreadable replies', 'Tokens read + written'];
console.log(`${model}, on ${cases.length} ${flags.tune ? 'even' : 'odd'}-numbered cases.\n`);
for (const cells of [header, header.map(() => '---')]) printRow(cells);
const scores = new Map<string, number[]>();
for (const name of flags.only ?? Object.keys(CONTENDERS)) {
  const results = await playAll(name);
  scores.set(name, rightOf(results));
  printRow(rowOf(name, results));
}
server.close();

for (const [name, theirs] of scores) {
  const differences = scores.get('xml')?.map((own, index) => own - Number(theirs[index]));
  if (name === 'xml' || !differences) continue;
  const interval = pairedInterval(pairsOf(differences)).map(points).join(' to ');
  console.log(
    `\nxml less ${name}, case by case: ${points(sum(differences) / cases.length)} points (${interval}).`,
  );
}
