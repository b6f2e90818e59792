/** One run from the command line: its progress, and its file. */
import type { Attempt, Run } from '../definitions/records.ts';
import type { Prepared } from '../evaluation/prepare.ts';
import { asRun, newRunId, runEvaluation } from '../evaluation/runner.ts';
import { shownPath } from '../project/files/text-file.ts';
import { RunFile } from '../reports/run-file.ts';
import { type CommonOptions, untilInterrupted } from './command.ts';
import type { Terminal } from './terminal.ts';

export interface RunFlags extends CommonOptions {
  repeat: number;
  concurrency: number;
  strict?: boolean;
}

interface Setting {
  terminal: Terminal;
  /** The project's. */
  folder: string;
  /** Without it, the attempts are only in the file, and memory stays flat. */
  keepsAttempts: boolean;
  onAttempt?(attempt: Attempt): void;
}

export async function runAndSave(
  prepared: Prepared,
  { repeat, concurrency }: RunFlags,
  { terminal, folder, keepsAttempts, onAttempt }: Setting,
): Promise<{ run: Run; path: string; scripted: boolean }> {
  const { evaluation, plan, scenarioCount } = prepared;
  const { model } = evaluation.agent;
  const id = newRunId();
  let scripted = model?.scripted ?? false;
  const file = new RunFile(folder, {
    id,
    evaluation: evaluation.name,
    model: model?.name,
    scripted,
    repeat,
    plan,
  });
  const kept: Attempt[] = [];
  const planned = scenarioCount * repeat;
  let done = 0;

  const showProgress = (): void => terminal.progress(done / planned, `${done} of ${planned} attempts`);
  const sink = (attempt: Attempt, position: number): void => {
    file.add(attempt);
    scripted ||= attempt.scripted === true;
    if (keepsAttempts) kept[position] = attempt;
    onAttempt?.(attempt);
    done++;
    showProgress();
  };
  showProgress();
  const end = await untilInterrupted((signal) =>
    runEvaluation(prepared, { repeat, concurrency, signal, sink }),
  );
  file.finish(end.summary, end.cancelled);
  if (end.cancelled)
    terminal.note(terminal.paintNotes.yellow(`Stopped after ${done} of ${planned} attempts.`));
  return { run: asRun(id, prepared, end, kept), path: shownPath(file.path), scripted };
}
