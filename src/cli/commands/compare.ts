import { DEFAULT_MARGIN } from '../../definitions/evaluation.ts';
import { isWhole } from '../../definitions/findings/run.ts';
import { hasPassRate } from '../../definitions/pass-rate.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import type { Changes, RunSource } from '../../definitions/records.ts';
import { quote } from '../../definitions/text.ts';
import { Comparison } from '../../evaluation/changes.ts';
import { concludeTrial } from '../../evaluation/trial.ts';
import { figuresSideBySide, trialNotices } from '../../reports/findings.ts';
import { jsonTrialReport } from '../../reports/json-report.ts';
import { changeLines, inline } from '../../reports/text-report.ts';
import { trialLines } from '../../reports/trial-report.ts';
import { columns } from '../columns.ts';
import { type CommonOptions, type Handler, usageError } from '../command.ts';
import { exitCodeOfTrial } from '../exit-codes.ts';
import { type NamedRun, openNamed } from '../named-run.ts';
import { checkReportFiles, type ReportFlags, writeTrialReports } from '../report-files.ts';

interface CompareOptions extends CommonOptions, ReportFlags {
  margin?: number;
}

export const handler: Handler<CompareOptions> = async ({
  args: [first = '', second = ''],
  options,
  terminal,
}) => {
  const { margin = DEFAULT_MARGIN } = options;

  const { run: baseline } = openNamed(first, options, terminal);
  const candidate = openNamed(second, options, terminal);
  const warnings = await pairingWarnings(baseline, candidate.run);
  checkReportFiles(options);
  const changes = await changesBetween(baseline, candidate);
  const trial = { changes, ...(await concludeTrial({ margin, warnings }, baseline, candidate.run)) };

  const { paint, show } = terminal;
  show(...trialLines(trial, paint), '');
  if (hasPassRate(baseline.summary) && hasPassRate(candidate.run.summary))
    show(...changeLines(changes, candidate.run, paint), '');
  show(...figureTable(baseline, candidate.run), ...trialNotices(trial).map(paint.yellow));
  for (const warning of trial.warnings) terminal.warn(warning);
  await writeTrialReports(trial, options, terminal);
  if (options.json) await terminal.printStream(jsonTrialReport(trial));
  return exitCodeOfTrial(trial);
};

async function scenariosOf(run: RunSource): Promise<Set<string>> {
  const names = new Set<string>();
  for await (const { scenario } of run.attempts()) names.add(scenario);
  return names;
}

/** Attempts are paired by their scenario's name. Refuses two runs that have no pair. */
async function pairingWarnings(baseline: RunSource, candidate: RunSource): Promise<Reason[]> {
  const [before, after] = [await scenariosOf(baseline), await scenariosOf(candidate)];
  const shared = [...before].filter((name) => after.has(name)).length;
  if (shared === 0)
    throw usageError('These runs have no scenario in common. Give two runs of one evaluation.');
  const unpaired = before.size + after.size - 2 * shared;
  const [first, second] = [quote(baseline.evaluation), quote(candidate.evaluation)];
  return [
    baseline.id === candidate.id && reason('reports.sameRun'),
    baseline.evaluation !== candidate.evaluation && reason('reports.twoEvaluations', { first, second }),
    unpaired > 0 && reason('reports.unpaired', { count: unpaired }),
  ].filter((warning) => warning !== false);
}

async function changesBetween(baseline: RunSource, { run, partial }: NamedRun): Promise<Changes> {
  const comparison = await Comparison.with(baseline);
  for await (const attempt of run.attempts()) comparison.add(attempt);
  return comparison.changes(run, isWhole(run) && !partial);
}

function figureTable(baseline: RunSource, candidate: RunSource): string[] {
  const [heading, ...figures] = figuresSideBySide(baseline, candidate);
  return columns([heading, ['Run', inline(baseline.id), inline(candidate.id)], ...figures]);
}
