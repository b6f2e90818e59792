/** Gets a run's models ready. */
import type { AttemptOptions } from '../evaluation/attempt.ts';
import type { Prepared } from '../evaluation/prepare.ts';
import { getReady } from './models.ts';
import type { Terminal } from './terminal.ts';

export interface ReplayFlags {
  record?: string;
  replay?: string;
  resume?: boolean;
}

export interface RunModels {
  /** `side` is for the two runs of a trial. */
  forSide(side?: 'baseline' | 'candidate'): AttemptOptions['models'];
  close(): Promise<void>;
}

export async function openModels(
  runs: Prepared[],
  _flags: ReplayFlags,
  terminal: Terminal,
): Promise<RunModels> {
  for (const model of new Set(runs.flatMap(({ models }) => models))) await getReady(model, terminal);
  return { forSide: () => undefined, close: async () => {} };
}
