/** A table of scenarios: streamed for a run, or read whole for a preview. */

import type { Preview } from '../../definitions/api/projects.ts';
import { DefinitionError, type Problem } from '../../definitions/errors.ts';
import type { JsonObject } from '../../definitions/json.ts';
import { nameList, noSuchName } from '../../definitions/names.ts';
import { reason } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import type { Bytes } from '../../network/decode-text.ts';
import type { WrittenScenario } from '../files/scenario-file.ts';
import { type Column, findHeader, HEADER_ROWS, meaningOf } from './columns.ts';
import { delimitedRows } from './delimited.ts';
import { type ColumnChoices, headerProblems, isMessageColumn, type Layout, layoutOf } from './header.ts';
import { faultAt, problemAt, type Row } from './rows.ts';
import { type RowSource, scenariosIn, type TableScenario } from './scenarios.ts';
import type { Sheet } from './workbook.ts';

export interface TableChoices extends ColumnChoices {
  sheet?: string;
  /** The number of the header's row, where the guess is wrong. */
  headerRow?: number;
}

/** `rows` has every row under the header that is not empty. `sheets` is empty unless the file is a workbook. */
export interface Table extends Pick<Preview, 'sheets' | 'sheet' | 'headerRow' | 'skipped' | 'rows'> {
  columns: Column[];
  /** Those without a problem of their own. Use them only when the table has no `problems`. */
  scenarios: JsonObject[];
  problems: Problem[];
}

interface OpenedTable {
  name: string;
  rows(): AsyncIterable<Row> | Row[];
  sheets: string[];
  sheet?: string;
  problems: Problem[];
}

const NO_SCENARIOS = reason('tables.noScenarios');

/** For a preview. Whatever is wrong with the file is among the `problems`. */
export async function readTable(
  bytes: Uint8Array,
  fileName: string,
  choices: TableChoices = {},
): Promise<Table> {
  const table: Table = { sheets: [], columns: [], skipped: [], rows: [], scenarios: [], problems: [] };
  try {
    const source = await open(() => [bytes], fileName, choices.sheet);
    Object.assign(table, { sheets: source.sheets, sheet: source.sheet, problems: source.problems });
    const { layout, body } = await splitAtHeader(source, choices);
    table.headerRow = layout.header.number;
    table.columns = layout.columns;
    table.skipped = layout.skipped;
    table.problems.push(...headerProblems(layout, 'preview'));
    const rows: Row[] = [];
    for await (const row of body()) rows.push(row);
    table.rows = rows.map(({ number, cells }) => ({ number, cells }));
    if (!layout.columns.some(({ meaning }) => isMessageColumn(meaning))) return table;
    const names = new Set<string>();
    for await (const { settings, definition, problems, locate } of scenariosIn(() => rows, layout)) {
      table.problems.push(...problems);
      if (!definition) continue;
      if (names.has(definition.name)) table.problems.push(...repeatedName(definition.name, locate));
      else table.scenarios.push(settings);
      names.add(definition.name);
    }
    if (names.size + table.problems.length === 0) throw faultAt(source.name, NO_SCENARIOS);
  } catch (error) {
    if (!(error instanceof DefinitionError)) throw error;
    table.problems.push(...error.problems);
  }
  return table;
}

/** For a run. It throws at the first scenario with a problem. `bytes` gives the file from its start each time. */
export async function* streamTable(
  bytes: () => Bytes,
  fileName: string,
  choices: TableChoices,
): AsyncGenerator<WrittenScenario> {
  const source = await open(bytes, fileName, choices.sheet);
  const { layout, body } = await splitAtHeader(source, choices);
  const problems = [...source.problems, ...headerProblems(layout, 'run')];
  if (problems.length > 0) throw new DefinitionError(problems);
  const skipped = nameList(layout.skipped.map((header) => quote(header, 60)));
  const warnings =
    layout.skipped.length > 0
      ? [reason('tables.skippedColumns', { table: source.name, columns: skipped })]
      : [];
  let count = 0;
  for await (const { definition, locate, isUnnamed, ...scenario } of scenariosIn(body, layout)) {
    if (!definition) throw new DefinitionError(scenario.problems);
    count++;
    yield { definition, locate, warnings, numberedName: isUnnamed ? `scenario ${count}` : undefined };
  }
  if (count === 0) throw faultAt(source.name, NO_SCENARIOS);
}

async function open(bytes: () => Bytes, file: string, wanted: string | undefined): Promise<OpenedTable> {
  if (/\.(?:csv|tsv|txt)$/i.test(file))
    return { name: file, rows: () => delimitedRows(bytes(), file), sheets: [], problems: [] };
  if (!/\.xlsx$/i.test(file)) throw faultAt(file, reason('tables.notATable'));
  const all = await (await import('./workbook.ts')).workbookSheets(bytes(), file);
  const sheets = all.map(({ name }) => name);
  const named = all.filter(({ name }) => name === wanted);
  const candidates = named.length > 0 ? named : likelySheets(all);
  const { name: sheet, rows = [] } = candidates[0] ?? {};
  const problems: Problem[] = [];
  if (wanted !== undefined && named.length === 0) {
    problems.push(problemAt(file, noSuchName('sheet', wanted, sheets)));
  } else if (candidates.length > 1) {
    const listed = nameList(candidates.map(({ name }) => quote(name)));
    problems.push(
      problemAt(file, reason('tables.severalSheets', { sheets: listed, example: `${file}#${sheet}` })),
    );
  }
  const name = all.length > 1 && sheet ? `${file}#${sheet}` : file;
  return { name, rows: () => rows, sheets, sheet, problems };
}

/** The visible sheets that have scenarios, or else the first that has anything. */
function likelySheets(all: Sheet[]): Sheet[] {
  const filled = all.filter(({ rows, isHidden }) => rows.length > 0 && !isHidden);
  const withScenarios = filled.filter(({ rows }) => {
    const header = findHeader(rows);
    return header && header !== rows.at(-1) && header.cells.map(meaningOf).some(isMessageColumn);
  });
  return withScenarios.length > 0 ? withScenarios : filled.slice(0, 1);
}

async function splitAtHeader(
  { name, rows }: OpenedTable,
  choices: TableChoices,
): Promise<{ layout: Layout; body: RowSource }> {
  const top: Row[] = [];
  for await (const row of rows()) if (top.push(row) === HEADER_ROWS) break;
  const header = top.find(({ number }) => number === choices.headerRow) ?? findHeader(top);
  if (!header) throw faultAt(name, NO_SCENARIOS);
  return {
    layout: layoutOf(name, header, choices),
    async *body() {
      for await (const row of rows()) if (row.number > header.number) yield row;
    },
  };
}

function repeatedName(name: string, locate: TableScenario['locate']): readonly Problem[] {
  const message = reason('tables.sameName', { name: quote(name) });
  return (locate(new DefinitionError([{ path: ['name'], message }])) as DefinitionError).problems;
}
