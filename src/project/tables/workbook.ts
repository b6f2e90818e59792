/** The rows of each sheet of an xlsx file. */
import readWorkbook from 'read-excel-file/node';
import { DefinitionError } from '../../definitions/errors.ts';
import { inMib, limits } from '../../definitions/limits.ts';
import type { Bytes } from '../../network/decode-text.ts';
import { CELL_ERROR, type Doubt, faultAt, isFilled, type Row } from './rows.ts';
import { shown } from './workbook-cell.ts';
import { elements, numberFormats, position, sheetParts, tooLarge, unpackParts } from './workbook-parts.ts';

export interface Sheet {
  name: string;
  isHidden: boolean;
  rows: Row[];
}

const HAS_VALUE = /<(?:\w+:)?(?:v|is)(?:\s[^<>/]*)?>[^<]|<(?:\w+:)?is>/;
const HAS_FORMULA = /<(?:\w+:)?f[\s/>]/;
const UNREADABLE =
  'This is not an xlsx workbook, or it is damaged or has a password. Save it again as xlsx or "CSV UTF-8".';
const NO_RESULT = 'This formula has no saved result. Open the file in a spreadsheet program, and save it.';
const MERGED = 'This cell is merged with the one above. Unmerge them, and give each step its own message.';

export async function workbookSheets(source: Bytes, table: string): Promise<Sheet[]> {
  const bytes = await whole(source, table);
  try {
    const parts = unpackParts(bytes, table);
    const sheets = sheetParts(parts);
    if (sheets.reduce((sum, { xml }) => sum + areaOf(xml), 0) > limits.workbookCells)
      throw tooLarge(table, `${limits.workbookCells} cells`);
    const formats = numberFormats(parts);
    return (await readWorkbook(bytes)).map(({ sheet, data = [] }, index) => ({
      name: sheet,
      isHidden: sheets[index]?.isHidden ?? false,
      rows: rowsOf(data, sheets[index]?.xml ?? '', formats),
    }));
  } catch (error) {
    throw error instanceof DefinitionError ? error : faultAt(table, UNREADABLE);
  }
}

async function whole(source: Bytes, table: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > limits.fileBytes) throw tooLarge(table, inMib(limits.fileBytes));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The reader fills the whole rectangle, so one value far away would take all memory. */
function areaOf(xml: string): number {
  let [height, width, lastRow] = [0, 0, 0];
  for (const { attribute } of elements(xml, 'row')) lastRow = Math.max(lastRow, Number(attribute('r')) || 0);
  for (const { attribute, content } of elements(xml, 'c')) {
    if (!HAS_VALUE.test(content)) continue;
    const { row, column } = position(attribute('r'));
    [height, width] = [Math.max(height, row + 1), Math.max(width, column + 1)];
  }
  return Math.max(lastRow, height * width);
}

function rowsOf(data: unknown[][], xml: string, formats: string[]): Row[] {
  const rows: Row[] = data.map((values, index) => ({ number: index + 1, cells: values.map(() => '') }));
  for (const { attribute, content } of elements(xml, 'c')) {
    const { row: index, column } = position(attribute('r'));
    const { text, doubt } = shown(data[index]?.[column], formats[Number(attribute('s') ?? 0)]);
    const hasNoResult = HAS_FORMULA.test(content) && !HAS_VALUE.test(content) && attribute('t') !== 'str';
    const fault = attribute('t') === 'e' ? CELL_ERROR : hasNoResult && NO_RESULT;
    if (!text && !fault) continue;
    rows[index] ??= { number: index + 1, cells: [] };
    put(rows[index], column, text, fault ? { kind: 'broken', message: fault } : doubt);
  }
  const filled = rows.map((row) => (isFilled(row) ? row : undefined));
  for (const { attribute } of elements(xml, 'mergeCell')) fillDown(filled, attribute('ref') ?? '');
  return filled.filter((row) => row !== undefined);
}

/** A value that is merged over several rows belongs to each of them that has something of its own. */
function fillDown(rows: (Row | undefined)[], range: string): void {
  const [first, last] = range.split(':').map((address) => position(address));
  const top = first && rows[first.row];
  const text = first && top?.cells[first.column];
  if (!text || !last) return;
  const doubt = top?.doubts?.get(first.column) ?? { kind: 'merged', message: MERGED };
  for (const row of rows.slice(first.row + 1, last.row + 1)) if (row) put(row, first.column, text, doubt);
}

function put(row: Row, column: number, text: string, doubt: Doubt | undefined): void {
  while (row.cells.length < column) row.cells.push('');
  row.cells[column] = text;
  if (doubt) row.doubts = (row.doubts ?? new Map()).set(column, doubt);
}
