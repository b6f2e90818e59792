/** Gets a run's models ready, or the replay file that takes their place. */
import { existsSync } from 'node:fs';
import type { Prepared } from '../evaluation/prepare.ts';
import { openTapes, type ReplayFiles, type Tapes } from '../evaluation/replay/tapes.ts';
import { programSecrets } from '../project/origin.ts';
import { loadWithProgress } from './models.ts';
import type { Terminal } from './terminal.ts';

/** For a run that can be resumed. */
interface Resumable {
  /** Where its replies wait until it has finished. */
  journalFolder: string;
  resume: boolean;
}

export async function openTapesFor(
  runs: [Prepared, ...Prepared[]],
  { record, replay }: ReplayFiles,
  terminal: Terminal,
  resumable?: Resumable,
): Promise<Tapes> {
  if (record && resumable?.resume && !existsSync(resumable.journalFolder))
    terminal.warn('Only the attempts that this run has yet to make will be recorded.');
  const settings = { secrets: programSecrets, howToRecord: `--record ${replay} in place of --replay` };
  const tapes = await openTapes(runs[0], { record, replay }, { ...settings, ...resumable });
  if (replay) return tapes;
  try {
    for (const model of new Set(runs.flatMap((run) => run.models))) await loadWithProgress(model, terminal);
  } catch (error) {
    tapes.close(false);
    throw error;
  }
  return tapes;
}
