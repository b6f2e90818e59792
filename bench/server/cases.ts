import type { Case, Row } from '../speed/case.ts';
import { quickModel, slowModel } from '../speed/cases.ts';
import { appFigures } from './app.ts';
import { pageTimes } from './pages.ts';
import { throughput } from './workers.ts';

const pagesOn = (store: string, address?: string): Case => ({
  rows: ['runs', 'attempts'].map((items) => ({
    name: `Server on ${store}: a page of ${items} with 1,000,000 attempts stored, beside 10,000`,
    unit: 'ms',
    goal: 2,
  })),
  rounds: 1,
  baseline: () => pageTimes(address, quickModel, 10_000),
  ensayo: () => pageTimes(address, quickModel, 1_000_000),
});

function workersOn(address: string): Case {
  const rateOf = (workers: number): Promise<number> => throughput(address, slowModel, workers);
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

export const serverCases = (postgres: string | undefined): Case[] => [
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
    ensayo: () => appFigures(quickModel, 10_000),
  },
  pagesOn('SQLite'),
  ...(postgres ? [pagesOn('PostgreSQL', postgres), workersOn(postgres)] : []),
];
