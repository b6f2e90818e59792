/** What every kind of table is read into: rows of text. */

import { DefinitionError, type Problem } from '../../definitions/errors.ts';
import { type ReasonOrText, reason } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';

/** Why a cell's text may not be what its writer meant. Whether that matters depends on the column. */
export interface CellWarning {
  kind: 'date' | 'number' | 'merged' | 'broken';
  message: ReasonOrText;
}

export interface Row {
  /** As a spreadsheet program counts them, from 1. */
  number: number;
  cells: string[];
  /** By the index of the cell. */
  warnings?: Map<number, CellWarning>;
  /** In a text file, the row as it stands there. */
  written?: { line: string; separator: string };
}

export const cellText = (text: string): string => text.replace(/\r\n?/g, '\n').trim();

export const CELL_ERROR = reason('tables.cellError');

/** Spreadsheets translate their errors. Most keep the form of #¡REF!, #NAME? or #N/D; the others are listed. */
const ERROR_VALUE =
  /^(?:#[¡¿]?\p{Lu}[\p{Lu}_./]*0?[!?]|#\p{Lu}\/\p{Lu}|#(?:NV|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI|NEDOSTUPNÝ|GETTING_DATA)|Err:\s?5\d\d)$/u;

/** For a text that a spreadsheet has written in place of a value. */
export function warningAbout(text: string): CellWarning | undefined {
  if (ERROR_VALUE.test(text)) return { kind: 'broken', message: CELL_ERROR };
  return /^\d(?:[.,]\d{1,5})?E\+(?:1[1-9]|2\d)$/.test(text)
    ? { kind: 'broken', message: reason('tables.roundedNumber') }
    : undefined;
}

export const isFilled = ({ cells, warnings }: Row): boolean => cells.some(Boolean) || warnings !== undefined;

export function columnLetters(index: number): string {
  const before = index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1);
  return before + String.fromCharCode(65 + (index % 26));
}

export type Place = Pick<Problem, 'place' | 'row' | 'column'>;

export function placeIn(table: string, row: number, index?: number, header?: string): Place {
  if (index === undefined) return { place: `${table}: row ${row}`, row };
  const column = columnLetters(index);
  const title = header ? ` (${quote(header, 60)})` : '';
  return { place: `${table}: row ${row}, column ${column}${title}`, row, column };
}

/** `where` is a place in a table, or the name of a whole table. */
export const problemAt = (where: Place | string, message: ReasonOrText): Problem => ({
  ...(typeof where === 'string' ? { place: where } : where),
  path: [],
  message,
});

export const faultAt = (where: Place | string, message: ReasonOrText): DefinitionError =>
  new DefinitionError([problemAt(where, message)]);
