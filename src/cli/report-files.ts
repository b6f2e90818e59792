/** The reports that flags ask for. */
import type { RunSource, Trial } from '../definitions/records.ts';
import type { Terminal } from './terminal.ts';

export interface ReportFlags {
  junit?: string;
  html?: string;
  markdown?: string;
  csv?: string;
}

/** Called before a run, so that a path that cannot be written costs nothing. */
export function checkReportFiles(_flags: ReportFlags): void {}

export async function writeRunReports(
  _open: () => Promise<RunSource>,
  _flags: ReportFlags,
  _terminal: Terminal,
): Promise<void> {}

export async function writeTrialReports(
  _trial: Trial<RunSource>,
  _flags: ReportFlags,
  _terminal: Terminal,
): Promise<void> {}
