/** How far a run has come, how fast it goes, and how long it has left. */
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

/** `doneBefore` were made before the run was resumed, and say nothing about its rate. */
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
