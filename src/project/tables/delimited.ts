/** The rows of a CSV or TSV file, one at a time. */

import { pipeline, Readable } from 'node:stream';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseWhole } from 'csv-parse/sync';
import { inMib, limits } from '../../definitions/limits.ts';
import { reason } from '../../definitions/reason.ts';
import { type Bytes, decodePieces, NotText } from '../../network/decode-text.ts';
import { isFence } from '../files/text-file.ts';
import { findHeader } from './columns.ts';
import { cellText, faultAt, isFilled, placeIn, type Row } from './rows.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const SEPARATOR_LINE = /^"?sep=([^\r\n])"?[,;\t|]*(?:\r\n?|\n)/i;
const SAMPLE_CHARS = 32 * 1024;
const OPEN_QUOTE = reason('tables.openQuote');

const dialect = (delimiter: string): Options => ({
  delimiter,
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: delimiter !== '\t',
  max_record_size: limits.fileBytes,
});

/** Empty rows and the lines of a Markdown fence are counted, and left out. */
export async function* delimitedRows(bytes: Bytes, table: string): AsyncGenerator<Row> {
  const pieces = decodePieces(bytes);
  let number = 0;
  try {
    const start = await startOf(pieces);
    const [line = '', named] = SEPARATOR_LINE.exec(start) ?? [];
    const separator = named ?? separatorOf(start, table);
    // The line that names the separator stays as an empty one, so that the rows keep their numbers.
    const text = rejoined((line && '\n') + start.slice(line.length), pieces);
    const records = pipeline(Readable.from(text), parse({ ...dialect(separator), raw: true }), () => {});
    for await (const { record, raw } of records as AsyncIterable<{ record: string[]; raw: string }>) {
      number++;
      const cells = record.map((cell) => unquoted(cell, raw));
      const runaway = cells.findIndex((cell) => swallowsRows(cell, raw, separator));
      if (runaway >= 0) throw faultAt(placeIn(table, number, runaway), OPEN_QUOTE);
      const row = { number, cells: cells.map(cellText), written: { line: raw, separator } };
      if (isFilled(row) && !isFence(raw)) yield row;
    }
  } catch (error) {
    if (error instanceof NotText) throw faultAt(table, error.reason);
    if (!(error instanceof CsvError)) throw error;
    const tooLong = reason('tables.rowTooLong', { size: inMib(limits.fileBytes) });
    const place = placeIn(table, Number(error.records) + 1, Number(error.index));
    throw faultAt(place, error.code === 'CSV_MAX_RECORD_SIZE' ? tooLong : OPEN_QUOTE);
  } finally {
    await pieces.return(undefined);
  }
}

async function startOf(pieces: AsyncGenerator<string>): Promise<string> {
  let start = '';
  while (start.length < SAMPLE_CHARS) {
    const { done, value } = await pieces.next();
    if (done) break;
    start += value;
  }
  return start;
}

async function* rejoined(start: string, rest: AsyncIterable<string>): AsyncGenerator<string> {
  yield start;
  yield* rest;
}

/** The separator that gives the best header. Counting cells is not enough, since titles and messages hold commas. */
function separatorOf(start: string, table: string): string {
  const usual = /\.(?:tsv|txt)$/i.test(table) ? '\t' : ',';
  const headers = [...new Set([usual, ...SEPARATORS])].flatMap((separator) => {
    const options = { ...dialect(separator), skip_records_with_error: true };
    const rows = parseWhole(start.slice(0, SAMPLE_CHARS), options).map((cells) => ({ cells, separator }));
    return findHeader(rows.filter(({ cells }) => cells.some(Boolean))) ?? [];
  });
  return findHeader(headers)?.separator ?? usual;
}

/** A stray opening quote runs on to the next quote, taking the rows between into its cell. */
const swallowsRows = (cell: string, raw: string, separator: string): boolean =>
  cell.startsWith('"') && /[\r\n]/.test(cell) && cell.includes(separator) && !raw.includes('"""');

/** The parser keeps a cell's quotes when spaces follow the closing one. */
function unquoted(cell: string, raw: string): string {
  const inner = /^"(.*)" +$/s.exec(cell)?.[1];
  return inner !== undefined && raw.includes(`"${inner.replaceAll('"', '""')}" `) ? inner : cell;
}
