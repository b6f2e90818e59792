/** Gives pass^k for tau-bench's recorded results: `npx tsx bench/pass-k.ts gpt-4o-airline.json`. */
import { readFileSync } from 'node:fs';
import { Tally } from '../src/evaluation/statistics.ts';

const [path] = process.argv.slice(2);
if (!path) throw new Error("Give the path of a file from tau-bench's historical_trajectories.");

const results: { task_id: number; trial: number; reward: number }[] = JSON.parse(readFileSync(path, 'utf8'));
const tally = new Tally(new Set(results.map(({ trial }) => trial)).size);
for (const { task_id, reward } of results)
  tally.add({ scenario: String(task_id), status: reward === 1 ? 'passed' : 'failed' });
for (const [index, chance] of tally.summary().passK.entries())
  console.log(`pass^${index + 1} ${chance.toFixed(3)}`);
