/** What every kind of table is read into: rows of text. */
import { DefinitionError, type Problem } from '../../definitions/errors.ts';
import { quote } from '../../definitions/text.ts';

/** Why a cell's text may not be what its writer meant. Whether that matters depends on the column. */
export interface Doubt {
  kind: 'date' | 'number' | 'merged' | 'broken';
  message: string;
}

export interface Row {
  /** As a spreadsheet program counts them, from 1. */
  number: number;
  cells: string[];
  /** By the index of the cell. */
  doubts?: Map<number, Doubt>;
  /** A separator has a space after it, as a comma in a sentence has. */
  isSpaced?: boolean;
}

export const cellText = (text: string): string => text.replace(/\r\n?/g, '\n').trim();

export const isFilled = ({ cells, doubts }: Row): boolean => cells.some(Boolean) || doubts !== undefined;

export function columnLetters(index: number): string {
  const before = index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1);
  return before + String.fromCharCode(65 + (index % 26));
}

export function placeIn(table: string, row: number, column?: number, header?: string): string {
  if (column === undefined) return `${table}: row ${row}`;
  return `${table}: row ${row}, column ${columnLetters(column)}${header ? ` (${quote(header, 60)})` : ''}`;
}

export const problemAt = (place: string, message: string): Problem => ({ place, path: [], message });

export const faultAt = (place: string, message: string): DefinitionError =>
  new DefinitionError([problemAt(place, message)]);
