/** A table with a row for each attempt, as Excel reads it. */
import { stringify } from 'csv-stringify/sync';
import { describeCall } from '../definitions/findings/attempt.ts';
import { changeByScenario } from '../definitions/findings/changes.ts';
import { english } from '../definitions/reason.ts';
import type { Attempt, Call, RunSource, Trial } from '../definitions/records.ts';
import { clip, printable } from '../definitions/text.ts';
import { figureNotices, reasonsOf, runNotices } from './findings.ts';

type Cell = string | number | undefined;

/** Without it, Excel does not take the file for UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';
/** A cell in Excel holds 32,767 characters. */
const LONGEST_CELL = 32_000;

const COLUMNS = [
  'scenario',
  'repeat',
  'status',
  'change',
  'retry',
  'tags',
  'reasons',
  'input',
  'output',
  'tools_used',
  'input_tokens',
  'output_tokens',
  'cost',
  'duration_ms',
  'evaluation',
  'model',
  'run',
  'notes',
] as const;

const tidy = (cell: Cell): Cell =>
  typeof cell === 'string' ? printable(clip(cell, LONGEST_CELL)).toWellFormed() : cell;

const line = (cells: readonly Cell[]): string =>
  stringify([cells.map(tidy)], { record_delimiter: 'windows', quoted_string: true, escape_formulas: true });

/** The names are not quoted, since a parser that does not know the byte order mark fails on a quote after it. */
const heading = (names: readonly string[]): string => `${BYTE_ORDER_MARK}${names.join(',')}\r\n`;

const callText = (call: Call, run: RunSource): string =>
  `${call.tool}${call.ok ? '' : ', failed'} (${english(describeCall(call, run.replayed))})`;

function cellsOf(attempt: Attempt, run: RunSource, change: Cell): Record<(typeof COLUMNS)[number], Cell> {
  const { scenario, repeat, status, steps, usage, simulatedUser, warnings = [] } = attempt;
  const played = simulatedUser ? [`The user was played by ${simulatedUser}.`] : [];
  return {
    scenario,
    repeat,
    status,
    change,
    retry: attempt.retry?.status,
    tags: attempt.tags?.join(', '),
    reasons: reasonsOf(attempt).join('\n'),
    input: steps.map(({ input }) => input).join('\n\n'),
    output: steps.map(({ output }) => output).join('\n\n'),
    tools_used: steps.flatMap(({ toolsUsed }) => toolsUsed.map((call) => callText(call, run))).join('\n'),
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    // Adding prices leaves floating-point noise, as in 0.30000000000000004.
    cost: usage.cost && Number(usage.cost.toPrecision(12)),
    duration_ms: attempt.durationMs,
    evaluation: run.evaluation,
    model: run.model,
    run: run.id,
    notes: [...runNotices(run), ...figureNotices(run), ...played, ...warnings].join('\n'),
  };
}

async function* rows(
  run: RunSource,
  changes: ReadonlyMap<string, string>,
  ...first: Cell[]
): AsyncGenerator<string> {
  for await (const attempt of run.attempts()) {
    const cells = cellsOf(attempt, run, changes.get(attempt.scenario));
    yield line([...first, ...COLUMNS.map((column) => cells[column])]);
  }
}

export async function* csvReport(run: RunSource): AsyncGenerator<string> {
  yield heading(COLUMNS);
  yield* rows(run, changeByScenario(run.changes));
}

export async function* csvTrialReport(trial: Trial<RunSource>): AsyncGenerator<string> {
  const changes = new Map(
    trial.differing.map((each) => [each.scenario, each.candidate < each.baseline ? 'worse' : 'better']),
  );
  yield heading(['side', ...COLUMNS]);
  yield* rows(trial.baseline, new Map(), 'baseline');
  yield* rows(trial.candidate, changes, 'candidate');
}
