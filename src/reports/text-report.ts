/** Plans, attempts and summaries as lines for a terminal or a log. */
import {
  type Attempt,
  type Call,
  type Plan,
  type PlannedTool,
  SIMULATED_LABEL,
  type StepRecord,
  type Summary,
} from '../definitions/records.ts';
import { clip, count, printable, quote } from '../definitions/text.ts';

type Paint = (text: string) => string;
export type Palette = Record<'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan', Paint>;

/** Text from a user, a model or a tool, kept on one line so that it cannot pass for the report's own. */
export const inline = (text: string, length = 300): string =>
  printable(clip(text, length)).replace(/\s+/g, ' ');

export const percent = (rate: number): string => `${Number((rate * 100).toFixed(1))}%`;

function planRow(row: PlannedTool, nameWidth: number, paint: Palette): string {
  const [word, colour] = (
    {
      real: [row.mayWrite ? 'REAL' : 'real', row.mayWrite ? paint.red : paint.yellow],
      simulation: ['simulated', paint.cyan],
      tool: ['another tool', paint.cyan],
      nobody: ['not offered', paint.dim],
    } satisfies Record<string, [string, Paint]>
  )[row.answeredBy];
  return `  ${row.tool.padEnd(nameWidth)}  ${colour(word.padEnd(12))}  ${inline(row.reason)}`;
}

export function planLines(evaluation: string, plan: Plan, paint: Palette): string[] {
  const width = Math.max(...[...plan.tools, ...plan.overrides].map(({ tool }) => tool.length));
  return [
    paint.bold(`Plan for "${inline(evaluation)}": what answers each tool`),
    ...plan.tools.map((row) => planRow(row, width, paint)),
    ...(plan.overrides.length > 0 ? ['Where a scenario overrides that'] : []),
    ...plan.overrides.map((row) => `${planRow(row, width, paint)} (in ${count(row.scenarios, 'scenario')})`),
    paint.dim(plan.note),
    ...plan.warnings.map((warning) => paint.yellow(`Warning: ${inline(warning, 1000)}`)),
  ];
}

function callLines(call: Call, calls: Call[], paint: Palette): string[] {
  const depthOf = (of: Call | undefined): number =>
    of?.parentId ? 1 + depthOf(calls.find(({ id }) => id === of.parentId)) : 0;
  const indent = ' '.repeat(6 + 2 * depthOf(call));
  const result = call.ok ? quote(call.output, 120) : paint.red(`error: ${inline(call.error)}`);
  const by = call.answeredBy ? ` ("${call.answeredBy}" answered)` : '';
  return [
    `${indent}${call.tool} ${printable(quote(call.input, 120))} → ${call.ok ? printable(result) : result}`,
    `${indent}  ${call.simulated ? paint.cyan(SIMULATED_LABEL + by) : paint.yellow('Real call')}`,
  ];
}

function stepLines({ input, output, status, toolsUsed, checks }: StepRecord, paint: Palette): string[] {
  return [
    `    ${paint.dim('User:')} ${inline(input)}`,
    `    ${paint.dim('Tools used:')}${toolsUsed.length === 0 ? ' none' : ''}`,
    ...toolsUsed.flatMap((call) => callLines(call, toolsUsed, paint)),
    ...(status === 'answered' ? [`    ${paint.dim('Answer:')} ${inline(output)}`] : []),
    ...checks.filter(({ passed }) => !passed).map(({ reason }) => paint.red(`    ✗ ${inline(reason, 1000)}`)),
  ];
}

export function attemptLines(attempt: Attempt, showRepeat: boolean, paint: Palette): string[] {
  const { scenario, repeat, status, error, steps, scripted, warnings = [] } = attempt;
  const colour = { passed: paint.green, failed: paint.red, errored: paint.yellow }[status];
  const notes = [showRepeat && `repeat ${repeat}`, scripted && 'scripted'].filter(Boolean).join(', ');
  const isShownAsCheck = steps.some(({ checks }) => checks.some(({ reason }) => reason === error));
  return [
    `${colour(status.toUpperCase())} ${paint.bold(inline(scenario))}${notes && paint.dim(` (${notes})`)}`,
    ...steps.flatMap((step) => stepLines(step, paint)),
    ...[...(error && !isShownAsCheck ? [error] : []), ...warnings].map((note) =>
      paint.yellow(`    ! ${inline(note, 1000)}`),
    ),
  ];
}

export function summaryLines(
  { total, passed, failed, errored, passRate, interval, passK }: Summary,
  paint: Palette,
): string[] {
  const colour = errored > 0 ? paint.yellow : failed > 0 ? paint.red : paint.green;
  const counts = paint.bold(
    colour(`${count(total, 'attempt')}: ${passed} passed, ${failed} failed, ${errored} errored`),
  );
  if (passK.length === 0) return [counts, 'No attempt was carried out, so there is no pass rate.'];
  const chances = passK.map((chance, index) => `pass^${index + 1} ${percent(chance)}`);
  return [
    counts,
    `Pass rate ${percent(passRate)} (95% interval: ${percent(interval[0])} to ${percent(interval[1])})`,
    ...(passK.length > 1 ? [`All of k attempts pass: ${chances.join(', ')}`] : []),
  ];
}
