/** Runs `ensayo eval` on generated scenarios, each a simulated call and an answer. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { QUESTION, TOOL } from './workload.ts';

export const REQUESTS_PER_SCENARIO = 2;

export function projectOn(baseUrl: string, scenarios: string | object[]): object {
  const { name, ...face } = TOOL;
  const simulation = { type: 'fixed', json: { status: 'shipped' } };
  return {
    models: { main: { provider: 'openai-compatible', baseUrl, model: 'instant' } },
    tools: { [name]: { ...face, type: 'http', url: `${baseUrl}/never-called`, simulation } },
    agents: { support: { model: 'main', tools: [name] } },
    evaluations: { orders: { agent: 'support', scenarios } },
  };
}

export const scenarioAt = (index: number, callsTool = true): object => ({
  name: `scenario ${index}`,
  steps: [
    {
      say: `${QUESTION} (${index})`,
      expect: [...(callsTool ? [{ called: TOOL.name }] : []), { contains: 'warehouse' }],
    },
  ],
});

/** The wall time of the whole command in seconds, and its peak memory in MiB. */
export async function measureRun(
  baseUrl: string,
  scenarios: number,
  concurrency: number,
  { callsTool = true } = {},
): Promise<[number, number]> {
  const folder = mkdtempSync(join(tmpdir(), 'ensayo-bench-'));
  const lines = Array.from({ length: scenarios }, (_, index) => JSON.stringify(scenarioAt(index, callsTool)));
  writeFileSync(join(folder, 'scenarios.jsonl'), lines.join('\n'));
  writeFileSync(join(folder, 'ensayo.json'), JSON.stringify(projectOn(baseUrl, 'scenarios.jsonl')));
  const preload = pathToFileURL(resolve('bench/speed/peak-memory.js')).href;
  const command = [resolve('dist/cli.cjs'), 'eval', '--json', '--concurrency', String(concurrency)];

  const startedAt = performance.now();
  const child = spawn(process.execPath, ['--import', preload, ...command], { cwd: folder, stdio: 'ignore' });
  const [code] = await once(child, 'exit');
  const seconds = (performance.now() - startedAt) / 1000;
  if (code !== 0) throw new Error(`The run in ${folder} exited with ${code}.`);
  const peakMib = Number(readFileSync(join(folder, 'peak-kib'), 'utf8')) / 1024;
  rmSync(folder, { recursive: true });
  return [seconds, peakMib];
}
