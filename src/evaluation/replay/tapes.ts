/** What records the attempts of a run, or replays them. A run that does neither has no tapes. */
import { EnsayoError } from '../../definitions/errors.ts';
import type { AttemptOptions } from '../attempt.ts';
import type { Prepared } from '../prepare.ts';
import type { TrialSide } from '../trial.ts';
import { openPlayer, type PlayerSettings } from './player.ts';
import { openRecorder, type RecorderSettings } from './recorder.ts';

export interface Tapes {
  /** `side` is for the two runs of a trial. */
  forSide(side?: TrialSide): AttemptOptions['tapes'];
  /**
   * A recording replaces its file only if `isFinished`. Otherwise, unless its run can be resumed, it is saved
   * beside that file, and this gives the words that say where.
   */
  close(isFinished: boolean): string | undefined;
}

export interface ReplayFiles {
  record?: string;
  replay?: string;
}

/** A file that will not do is refused here, before anything runs. */
export async function openTapes(
  prepared: Prepared,
  { record, replay }: ReplayFiles,
  settings: PlayerSettings & RecorderSettings,
): Promise<Tapes> {
  if (record !== undefined && replay !== undefined)
    throw new EnsayoError('usage', 'A run cannot both record and replay. Give only one of the two.');
  if (record === '' || replay === '') throw new EnsayoError('usage', 'Give the replay file a name.');
  if (replay) return openPlayer(replay, prepared, settings);
  if (record) return openRecorder(record, prepared, settings);
  return { forSide: () => undefined, close: () => undefined };
}
