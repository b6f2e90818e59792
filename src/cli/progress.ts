/** Shows how far a run, or the download of a model, has come. */

import type { DownloadProgress } from '../agent/model.ts';
import { duration } from '../reports/text-report.ts';
import type { Terminal } from './terminal.ts';

const REDRAW_MS = 500;
/** A log has no line to redraw, so it gets a new one now and then. */
const LOG_EVERY_MS = 15_000;

export function progressLabel(done: number, planned: number, perSecond: number): string {
  const attempts = `${done} of ${planned} attempts`;
  if (!(perSecond > 0)) return attempts;
  const rate =
    perSecond < 1
      ? `${Number((perSecond * 60).toPrecision(2))} a minute`
      : `${Math.round(perSecond)} a second`;
  const leftMs = Math.ceil(Math.max(0, planned - done) / perSecond) * 1000;
  return `${attempts}, ${rate}, about ${duration(leftMs)} left`;
}

/** `doneBefore` counts the attempts made before the run was resumed. They are left out of its speed. */
export function showProgress(
  terminal: Terminal,
  planned: number,
  doneBefore: number,
): { advance(): void; stop(): void } {
  const startedAt = performance.now();
  let made = 0;
  const label = (): string =>
    progressLabel(doneBefore + made, planned, made / ((performance.now() - startedAt) / 1000));
  const draw = (): void => {
    if (terminal.showsProgress) terminal.progress((doneBefore + made) / planned, label());
  };
  const timer = terminal.showsProgress
    ? setInterval(draw, REDRAW_MS)
    : setInterval(() => terminal.note(label()), LOG_EVERY_MS);
  draw();
  return {
    advance() {
      made++;
      draw();
    },
    stop: () => clearInterval(timer),
  };
}

const HEADINGS = {
  download: (model: string) => `Downloading ${model}. This happens once.`,
  convert: (model: string) => `Converting ${model} to GGUF. This happens once.`,
  wait: (model: string) => `Waiting for another process that is getting ${model} ready.`,
};

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(0);

/** A terminal gets a bar for each stage, and a log gets a line for each tenth. */
export function showDownload(terminal: Terminal): (progress: DownloadProgress) => void {
  let stageShown: DownloadProgress['stage'];
  let tenthsShown = -1;
  return ({ model, stage = 'download', doneBytes, totalBytes }) => {
    if (stage !== stageShown) {
      terminal.note(HEADINGS[stage](model));
      stageShown = stage;
      tenthsShown = -1;
    }
    if (stage === 'wait') return;
    const share = totalBytes > 0 ? doneBytes / totalBytes : 0;
    const amount = `${megabytes(doneBytes)} of ${megabytes(totalBytes)} MB`;
    if (terminal.showsProgress) terminal.progress(share, amount);
    else if (Math.floor(share * 10) > tenthsShown) terminal.note(`  ${amount}`);
    tenthsShown = Math.floor(share * 10);
  };
}
