/** The figures of a run, as Markdown. */
import { pairedInterval, pairsOf } from '../../src/evaluation/paired-interval.ts';
import { wilsonInterval } from '../../src/evaluation/statistics.ts';
import type { Case } from './bfcl.ts';
import type { Outcome } from './outcomes.ts';

const points = (share: number): string => (100 * share).toFixed(1);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const scoreOf = ({ verdict }: Outcome): number => Number(verdict === 'right');
const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;

/** `results` has the outcomes of each contender, in the order of `cases`. */
export function tableOf(cases: Case[], results: Map<string, Outcome[]>): string {
  const sets = [...new Set(cases.map(({ set }) => set))];
  const header = [
    'Contender',
    'Right (95% interval)',
    ...sets,
    'Unreadable replies',
    'Tokens read + written',
  ];
  const rows = [...results].map(([name, outcomes]) => {
    const share = sum(outcomes.map(scoreOf)) / cases.length;
    const unreadable = outcomes.filter(({ verdict }) => verdict === 'unreadable').length;
    const mean = (key: 'inputTokens' | 'outputTokens'): string =>
      (sum(outcomes.map((outcome) => outcome[key])) / cases.length).toFixed(0);
    return [
      name,
      `${points(share)}% (${wilsonInterval(share, cases.length).map(points).join(' to ')})`,
      ...sets.map((set) =>
        String(sum(outcomes.filter((_, index) => cases[index]?.set === set).map(scoreOf))),
      ),
      `${points(unreadable / sum(outcomes.map(({ replies }) => replies)))}%`,
      `${mean('inputTokens')} + ${mean('outputTokens')}`,
    ];
  });
  return [header, header.map(() => '---'), ...rows].map(row).join('\n');
}

/** How far the first is above the second, case by case. */
export function differenceOf(first: Outcome[], second: Outcome[]): string {
  const theirs = second.map(scoreOf);
  const differences = first.map((outcome, index) => scoreOf(outcome) - Number(theirs[index]));
  const interval = pairedInterval(pairsOf(differences)).map(points).join(' to ');
  return `${points(sum(differences) / first.length)} points (${interval})`;
}
