/** A table of scenarios: streamed for a run, or read whole for a preview. */
import { DefinitionError, type Problem } from '../../definitions/errors.ts';
import type { JsonObject } from '../../definitions/json.ts';
import { listNames, quote, unknownName } from '../../definitions/text.ts';
import type { Bytes } from '../../integrations/decode-text.ts';
import { type Column, findHeader, HEADER_ROWS, type Meaning, meaningOf, unknownColumn } from './columns.ts';
import { delimitedRows } from './delimited.ts';
import { mayRepeat } from './row-checks.ts';
import { columnLetters, faultAt, placeIn, problemAt, type Row } from './rows.ts';
import { type Layout, scenariosIn, type TableScenario } from './scenarios.ts';
import type { Sheet } from './workbook.ts';

export interface TableChoices {
  sheet?: string;
  /** The number of the header's row, where the guess is wrong. */
  headerRow?: number;
  /** What each column means, by its index. Where there is none, it is guessed from the header. */
  columns?: readonly (Meaning | null | undefined)[];
}

export interface Table {
  /** Empty unless it is a workbook. */
  sheets: string[];
  sheet?: string;
  headerRow?: number;
  columns: Column[];
  /** Those under the header that are not empty. */
  rows: { number: number; cells: string[] }[];
  /** Those without a problem of their own. Use them only when the table has no `problems`. */
  scenarios: JsonObject[];
  problems: Problem[];
}

interface Source {
  name: string;
  rows: AsyncIterable<Row> | Row[];
  sheets: string[];
  sheet?: string;
  problems: Problem[];
}

const NONE = 'There are no scenarios in this table. Add a header, such as name, say, contains, and a row.';

/** For a preview. Whatever is wrong with the file is among the `problems`. */
export async function readTable(
  bytes: Uint8Array,
  fileName: string,
  choices: TableChoices = {},
): Promise<Table> {
  const table: Table = { sheets: [], columns: [], rows: [], scenarios: [], problems: [] };
  try {
    const source = await open([bytes], fileName, choices.sheet);
    Object.assign(table, { sheets: source.sheets, sheet: source.sheet, problems: source.problems });
    const { layout, body } = await splitAtHeader(source, choices);
    table.headerRow = layout.header.number;
    table.columns = layout.columns;
    table.problems.push(...headerProblems(layout));
    const rows: Row[] = [];
    for await (const row of body) rows.push(row);
    table.rows = rows.map(({ number, cells }) => ({ number, cells }));
    if (!layout.columns.some(opensConversation)) return table;
    const names = new Set<string>();
    for await (const { settings, definition, problems, locate } of scenariosIn(rows, layout)) {
      table.problems.push(...problems);
      if (!definition) continue;
      if (names.has(definition.name)) table.problems.push(...repeatedName(definition.name, locate));
      else table.scenarios.push(settings);
      names.add(definition.name);
    }
    if (names.size + table.problems.length === 0) throw faultAt(source.name, NONE);
  } catch (error) {
    if (!(error instanceof DefinitionError)) throw error;
    table.problems.push(...error.problems);
  }
  return table;
}

/** For a run. It throws at the first scenario with a problem. */
export async function* streamTable(
  bytes: Bytes,
  fileName: string,
  choices: TableChoices,
): AsyncGenerator<Required<TableScenario>> {
  const source = await open(bytes, fileName, choices.sheet);
  const { layout, body, close } = await splitAtHeader(source, choices);
  try {
    const problems = [...source.problems, ...headerProblems(layout)];
    if (problems.length > 0) throw new DefinitionError(problems);
    let isEmpty = true;
    for await (const { definition, ...scenario } of scenariosIn(body, layout)) {
      if (!definition) throw new DefinitionError(scenario.problems);
      yield { definition, ...scenario };
      isEmpty = false;
    }
    if (isEmpty) throw faultAt(source.name, NONE);
  } finally {
    await close();
  }
}

async function open(bytes: Bytes, file: string, wanted: string | undefined): Promise<Source> {
  if (/\.(?:csv|tsv|txt)$/i.test(file))
    return { name: file, rows: delimitedRows(bytes, file), sheets: [], problems: [] };
  if (!/\.xlsx$/i.test(file)) throw faultAt(file, 'This is not a table. Save it as xlsx or "CSV UTF-8".');
  const all = await (await import('./workbook.ts')).workbookSheets(bytes, file);
  const sheets = all.map(({ name }) => name);
  const named = all.filter(({ name }) => name === wanted);
  const candidates = named.length > 0 ? named : likelySheets(all);
  const { name: sheet, rows = [] } = candidates[0] ?? {};
  const problems: Problem[] = [];
  if (wanted !== undefined && named.length === 0) {
    problems.push(problemAt(file, unknownName('sheet', wanted, sheets)));
  } else if (candidates.length > 1) {
    const listed = listNames(candidates.map(({ name }) => quote(name)));
    problems.push(
      problemAt(file, `Several sheets have scenarios: ${listed}. Name one, as in ${file}#${sheet}.`),
    );
  }
  return { name: all.length > 1 && sheet ? `${file}#${sheet}` : file, rows, sheets, sheet, problems };
}

/** The visible sheets that have scenarios, or else the first that has anything. */
function likelySheets(all: Sheet[]): Sheet[] {
  const filled = all.filter(({ rows, isHidden }) => rows.length > 0 && !isHidden);
  const withScenarios = filled.filter(({ rows }) => {
    const header = findHeader(rows);
    return header && header !== rows.at(-1) && columnsOf(header, {}).some(opensConversation);
  });
  return withScenarios.length > 0 ? withScenarios : filled.slice(0, 1);
}

async function splitAtHeader(
  { name, rows }: Source,
  choices: TableChoices,
): Promise<{ layout: Layout; body: AsyncIterable<Row>; close(): Promise<unknown> }> {
  const rest = chain([], rows);
  const top: Row[] = [];
  while (top.length < HEADER_ROWS) {
    const { done, value } = await rest.next();
    if (done) break;
    top.push(value);
  }
  const header = top.find(({ number }) => number === choices.headerRow) ?? findHeader(top);
  if (!header) throw faultAt(name, NONE);
  return {
    layout: { name, header, columns: columnsOf(header, choices) },
    body: chain(top.slice(top.indexOf(header) + 1), rest),
    close: () => rest.return(undefined),
  };
}

async function* chain(first: Row[], rest: Source['rows']): AsyncGenerator<Row> {
  yield* first;
  yield* rest;
}

const columnsOf = ({ cells }: Row, { columns }: TableChoices): Column[] =>
  cells.map((header, index) => ({ header, meaning: meaningOf(columns?.[index] ?? header) }));

const opensConversation = ({ meaning }: Column): boolean => meaning === 'say' || meaning === 'goal';

function headerProblems({ name, header: row, columns }: Layout): Problem[] {
  const problems = columns.flatMap(({ header, meaning }, index) => {
    const place = placeIn(name, row.number, index);
    if (!meaning) return header ? problemAt(place, unknownColumn(header)) : [];
    const first = columns.findIndex((other) => other.meaning === meaning);
    if (first === index || mayRepeat(meaning)) return [];
    return problemAt(
      place,
      `${quote(header)} means "${meaning}", as column ${columnLetters(first)} does. Keep one.`,
    );
  });
  if (columns.some(opensConversation)) return problems;
  const missing = 'The header needs the column "say", or "goal" for a simulated user.';
  return [...problems, problemAt(placeIn(name, row.number), missing)];
}

function repeatedName(name: string, locate: TableScenario['locate']): readonly Problem[] {
  const message = `Two scenarios are named ${quote(name)}. Rename one, or put its rows together.`;
  return (locate(new DefinitionError([{ path: ['name'], message }])) as DefinitionError).problems;
}
