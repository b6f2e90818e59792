import { execFile, execFileSync } from 'node:child_process';
import { promisify } from 'node:util';

/** Gives one figure for each of its case's rows. */
export type Measure = () => number[] | Promise<number[]>;

export interface Row {
  name: string;
  unit: string;
  /** The most that Ensayo should take, as a multiple of the baseline. */
  goal: number;
  /** More is better, so the goal is the least. */
  isRate?: boolean;
}

export interface Case {
  rows: Row[];
  rounds: number;
  baseline: Measure;
  ensayo: Measure;
  /** They take far longer, and are measured once. */
  peers?: Record<string, Measure>;
}

/** What Node prints when it is run with these arguments. */
export const printedBy =
  (...args: string[]): Measure =>
  async () => [Number((await promisify(execFile)(process.execPath, args)).stdout)];

export const wallTimeOf =
  (...args: string[]): Measure =>
  () => {
    const startedAt = performance.now();
    execFileSync(process.execPath, args);
    return [performance.now() - startedAt];
  };
