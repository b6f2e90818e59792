/** Notes each reply and each real call in a journal as it arrives. The replay file itself changes only when the run has finished. */
import { accessSync, constants, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, parse } from 'node:path';
import type { Secrets } from '../../agent/secrets.ts';
import { EnsayoError, messageOf } from '../../definitions/errors.ts';
import type { SavedMessage } from '../../definitions/message-change.ts';
import type { Prepared } from '../prepare.ts';
import { hideInExchange } from './exchange.ts';
import type { AttemptLabel } from './format.ts';
import { mergeInto, openEarlier } from './merge.ts';
import { recordingModel, stableIds } from './recording-model.ts';
import { hideInCall, recordingCalls } from './saved-call.ts';
import type { Tapes } from './tapes.ts';
import { ReplayWriter } from './writer.ts';

export interface RecorderSettings {
  secrets: Secrets;
  /** For a run that can be resumed: a folder of its own, in which its journals outlive the process. */
  journalFolder?: string;
  resume?: boolean;
}

export function openRecorder(
  path: string,
  { evaluation }: Prepared,
  { secrets, journalFolder, resume }: RecorderSettings,
): Tapes {
  const saving = <Result>(save: () => Result): Result => {
    try {
      return save();
    } catch (error) {
      if (error instanceof EnsayoError) throw error;
      const message = `The replies cannot be saved in ${path}: ${messageOf(error)}. The file was not changed.`;
      throw new EnsayoError('cannot_save', message);
    }
  };
  const { folder, journal } = saving(() => {
    openEarlier(path)?.close();
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
    return newJournal(journalFolder ?? mkdtempSync(join(tmpdir(), 'ensayo-recording-')));
  });

  const sides = new Set<AttemptLabel['side']>();
  const isWhole = !evaluation.isSelection && !resume;
  const isGone = (label: AttemptLabel): boolean =>
    isWhole && label.evaluation === evaluation.name && sides.has(label.side);
  /** After a write that failed halfway, another would leave a broken line in the middle of the journal. */
  let failure: unknown;
  let isClosed = false;
  let hasResults = false;
  const note: ReplayWriter['add'] = (...entry) => {
    // A call that the user's code did not wait for may end after the run has.
    if (isClosed) return;
    hasResults ||= entry[1] !== undefined;
    try {
      if (!failure) saving(() => journal.add(...entry));
    } catch (error) {
      failure = error;
    }
    if (failure) throw failure;
  };

  return {
    forSide: (side) => (key) => {
      const label = { evaluation: evaluation.name, side, ...key };
      const stabilise = stableIds();
      let before: SavedMessage[] = [];
      sides.add(side);
      note(label);
      return {
        isReplay: false,
        stop: () => note({ ...label, event: 'failed' }),
        call: recordingCalls((call) =>
          note({ ...label, event: 'continued' }, { calls: [hideInCall(call, secrets)] }),
        ),
        model: (model) =>
          recordingModel(model, {
            onFailure: () => note({ ...label, event: 'failed' }),
            onReply(received) {
              const exchange = hideInExchange(stabilise(received), secrets);
              note({ ...label, event: 'continued' }, { exchanges: [exchange] }, before);
              before = exchange.request.messages;
            },
          }),
      };
    },
    close(isFinished) {
      isClosed = true;
      journal.close();
      if (!isFinished && journalFolder) return undefined;
      if (isFinished && failure) throw failure;
      const journals = journalsIn(folder);
      const kept = !isFinished && hasResults && !failure ? stoppedPath(path) : undefined;
      if (isFinished) saving(() => mergeInto(path, { journals, isGone, secrets }));
      if (kept) saving(() => mergeInto(path, { journals, isGone: () => false, secrets, to: kept }));
      rmSync(folder, { recursive: true, force: true });
      return (
        kept &&
        `The recording was stopped, so ${path} was not changed. The replies so far are in ${kept}. ` +
          'To keep them, move that file into its place and record only the other scenarios.'
      );
    },
  };
}

function stoppedPath(path: string): string {
  const { dir, name, ext } = parse(path);
  return join(dir, `${name}.stopped${ext}`);
}

const journalsIn = (folder: string): string[] =>
  readdirSync(folder)
    .filter((name) => /^\d+$/.test(name))
    .sort((a, b) => Number(a) - Number(b))
    .map((name) => join(folder, name));

/** Each process writes its own, so none has to mend the end of one that was killed. */
function newJournal(folder: string): { folder: string; journal: ReplayWriter } {
  mkdirSync(folder, { recursive: true });
  return { folder, journal: new ReplayWriter(join(folder, String(journalsIn(folder).length + 1))) };
}
