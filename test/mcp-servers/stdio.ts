/** The stdio servers of this folder, and what became of their processes. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { closeAll } from '../../src/context/resources.ts';
import { defineConnector } from '../../src/index.ts';
import { folderWith } from '../cli.ts';

export const script = (name) => fileURLToPath(new URL(`${name}.mjs`, import.meta.url));

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

/** A connector's tools, by their actions' own names. */
export async function connect(settings) {
  onTestFinished(closeAll);
  const tools = await defineConnector({ name: 'shop', type: 'mcp', ...settings });
  return Object.fromEntries(tools.map((tool) => [tool.name.replace('shop_', ''), tool]));
}

/** An orphan stays listed as a zombie where nothing collects it, as in many containers. */
const isRunning = (pid) =>
  /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout);

export function unruly(...faults) {
  const file = join(folderWith({ journal: '' }).folder, 'journal');
  const journal = () =>
    readFileSync(file, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const heard = (method) => journal().filter((entry) => entry.method === method);
  const wrapper = faults.includes('wrapped') ? [script('wrapper')] : [];
  return {
    settings: {
      command: [process.execPath, ...wrapper, script('unruly'), ...faults],
      env: { JOURNAL: file, SHOP_TOKEN: 'sk-shop-123456' },
    },
    heard,
    running: () =>
      heard('start')
        .map(({ pid }) => pid)
        .filter(isRunning),
  };
}
