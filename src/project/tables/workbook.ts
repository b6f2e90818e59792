/** The rows of each sheet of an xlsx file. */

import { zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { DefinitionError } from '../../definitions/errors.ts';
import { limits } from '../../definitions/limits.ts';
import { type Reason, reason, sentences } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import type { Bytes } from '../../network/decode-text.ts';
import { CELL_ERROR, type CellWarning, cellText, faultAt, isFilled, type Row } from './rows.ts';
import { numberFormats, type Position, type SheetLayout, sheetLayouts } from './workbook-xml.ts';
import { tooLarge, unpackParts } from './workbook-zip.ts';

export interface Sheet {
  name: string;
  isHidden: boolean;
  rows: Row[];
}

const AS_TEXT = reason('tables.formatAsText');
/** Spreadsheet programs keep no more digits than this. */
const DIGITS = 15;

export async function workbookSheets(source: Bytes, table: string): Promise<Sheet[]> {
  try {
    const parts = await unpackParts(source, table);
    const layouts = sheetLayouts(parts);
    if (layouts.reduce((sum, layout) => sum + areaOf(layout), 0) > limits.workbookCells)
      throw tooLarge(table, reason('tables.cellCount', { count: limits.workbookCells }));
    const formats = numberFormats(parts);
    // The parts are packed again, so that the reader gets only what has been measured.
    const sheets = await readWorkbook(Buffer.from(zipSync(parts, { level: 0 })));
    return layouts.flatMap((layout, index) => {
      const { sheet: name, data = [] } = sheets[index] ?? {};
      return name === undefined
        ? []
        : { name, isHidden: layout.isHidden, rows: rowsOf(data, layout, formats) };
    });
  } catch (error) {
    throw error instanceof DefinitionError ? error : faultAt(table, reason('tables.notAWorkbook'));
  }
}

/** The reader fills the whole rectangle, so one value far away would take all memory. */
function areaOf({ cells, rowCount }: SheetLayout): number {
  const filled = cells.filter(({ hasValue }) => hasValue);
  const height = filled.reduce((most, { row }) => Math.max(most, row + 1), 0);
  const width = filled.reduce((most, { column }) => Math.max(most, column + 1), 0);
  return Math.max(rowCount, height * width);
}

function rowsOf(data: unknown[][], { cells, merged }: SheetLayout, formats: string[]): Row[] {
  const rows: Row[] = data.map((values, index) => ({ number: index + 1, cells: values.map(() => '') }));
  for (const { row: index, column, style, type, hasValue, hasFormula } of cells) {
    const { text, warning } = displayedText(data[index]?.[column], formats[style]);
    const hasNoResult = hasFormula && !hasValue && type !== 'str';
    const fault = type === 'e' ? CELL_ERROR : hasNoResult && reason('tables.noSavedResult');
    if (!text && !fault) continue;
    rows[index] ??= { number: index + 1, cells: [] };
    put(rows[index], column, text, fault ? { kind: 'broken', message: fault } : warning);
  }
  const filled = rows.map((row) => (isFilled(row) ? row : undefined));
  for (const range of merged) fillDown(filled, range);
  return filled.filter((row) => row !== undefined);
}

/** A value that is merged over several rows belongs to each of them that has something of its own. */
function fillDown(rows: (Row | undefined)[], [first, last]: Position[]): void {
  const top = first && rows[first.row];
  const text = first && top?.cells[first.column];
  if (!text || !last) return;
  const warning = top?.warnings?.get(first.column) ?? {
    kind: 'merged',
    message: reason('tables.mergedCell'),
  };
  for (const row of rows.slice(first.row + 1, last.row + 1)) if (row) put(row, first.column, text, warning);
}

function put(row: Row, column: number, text: string, warning: CellWarning | undefined): void {
  while (row.cells.length < column) row.cells.push('');
  row.cells[column] = text;
  if (warning) row.warnings = (row.warnings ?? new Map()).set(column, warning);
}

interface DisplayedText {
  text: string;
  warning?: CellWarning;
}

/** A value as the text that its cell shows, with a warning where that depends on the computer. */
function displayedText(value: unknown, format = 'General'): DisplayedText {
  if (typeof value === 'number') return displayedNumber(value, format);
  if (value instanceof Date) return displayedDate(value, format);
  if (typeof value === 'boolean') return { text: value ? 'TRUE' : 'FALSE' };
  return { text: cellText(String(value ?? '')) };
}

function displayedNumber(value: number, format: string): DisplayedText {
  const text = String(Number(value.toPrecision(DIGITS)));
  const withWarning = (cause: Reason): DisplayedText => ({
    text,
    warning: { kind: 'number', message: sentences(cause, AS_TEXT) },
  });
  if (Math.abs(value) >= 10 ** DIGITS) return withWarning(reason('tables.digitsLost', { digits: DIGITS }));
  if (/^(?:General|@)$/i.test(format)) return { text };
  if (/^\d+$/.test(text) && /^0+$/.test(format)) return { text: text.padStart(format.length, '0') };
  if (/^0\.0+$/.test(format) && text.split('.')[1]?.length === format.length - 2) return { text };
  if (/^\d{1,3}$/.test(text) && format === '#,##0') return { text };
  return withWarning(reason('tables.numberFormat', { text, format: quote(format) }));
}

function displayedDate(value: Date, format: string): DisplayedText {
  const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toJSON() ?? '';
  const text = moment.replace(/(?:T00:00:00)?\.000Z$/, '');
  if (/^yyyy-mm-dd(?:;@)?$/i.test(format) && !text.includes('T')) return { text };
  // A time alone is kept as one on the first day of the workbook's calendar.
  const isDay = value.getUTCFullYear() > 1904;
  const message = isDay
    ? reason('tables.dateCell', { text, advice: AS_TEXT })
    : reason('tables.timeCell', { advice: AS_TEXT });
  return { text, warning: { kind: isDay ? 'date' : 'broken', message } };
}
