/** What read-excel-file does not tell about a workbook: hidden sheets, number formats, errors and merged cells. */
import { Parser } from 'htmlparser2';
import type { Parts } from './workbook-zip.ts';

type Attributes = Record<string, string | undefined>;

/** Indexes from 0. */
export interface Position {
  row: number;
  column: number;
}

export interface SheetCell extends Position {
  style: number;
  /** "e" for an error, and "str" for a formula that gives text. */
  type: string | undefined;
  hasValue: boolean;
  hasFormula: boolean;
}

export interface SheetLayout {
  isHidden: boolean;
  /** Those that hold something. */
  cells: SheetCell[];
  rowCount: number;
  /** The first and the last cell of each merged range. */
  merged: Position[][];
}

const BUILT_IN_FORMATS: Record<string, string> = {
  0: 'General',
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  9: '0%',
  10: '0.00%',
  49: '@',
};

/** Calls `visit` as each element opens. The function that it returns, if any, is called if the element has text. */
function walk(
  xml: Buffer | undefined,
  visit: (name: string, attributes: Attributes) => (() => void) | undefined,
): void {
  let onText: (() => void) | undefined;
  const handlers = {
    onopentag(name: string, attributes: Attributes): void {
      onText = visit(withoutPrefix(name), attributes);
    },
    ontext: () => onText?.(),
    onclosetag(): void {
      onText = undefined;
    },
  };
  new Parser(handlers, { xmlMode: true }).end(xml?.toString());
}

const withoutPrefix = (name: string): string => name.slice(name.indexOf(':') + 1);

function elementsOf(xml: Buffer | undefined): { name: string; attributes: Attributes }[] {
  const elements: { name: string; attributes: Attributes }[] = [];
  walk(xml, (name, attributes) => void elements.push({ name, attributes }));
  return elements;
}

/** In the workbook's order. */
export function sheetLayouts(parts: Parts): SheetLayout[] {
  const links = elementsOf(parts['xl/_rels/workbook.xml.rels']);
  const targets = new Map(links.map(({ attributes }) => [attributes.Id, attributes.Target]));
  return elementsOf(parts['xl/workbook.xml'])
    .filter(({ name }) => name === 'sheet')
    .map(({ attributes }) => {
      const [, link] = Object.entries(attributes).find(([key]) => withoutPrefix(key) === 'id') ?? [];
      const xml = parts[`xl/${targets.get(link)?.replace(/^\/xl\//, '')}`];
      return layoutOfSheet(xml, /hidden/i.test(attributes.state ?? ''));
    });
}

function layoutOfSheet(xml: Buffer | undefined, isHidden: boolean): SheetLayout {
  const sheet: SheetLayout = { isHidden, cells: [], rowCount: 0, merged: [] };
  let cell: SheetCell | undefined;
  // A row or a cell with no address follows the one before it.
  let next: Position = { row: -1, column: 0 };
  walk(xml, (name, { r: address, s: style = 0, t: type, ref = '' }) => {
    if (name === 'mergeCell') sheet.merged.push(ref.split(':').map(positionOf));
    if (name === 'row') {
      next = { row: address ? Number(address) - 1 : next.row + 1, column: 0 };
      sheet.rowCount = Math.max(sheet.rowCount, next.row + 1);
    }
    if (name === 'c') {
      const { row, column } = address ? positionOf(address) : next;
      next = { row, column: column + 1 };
      cell = { row, column, style: Number(style), type, hasValue: false, hasFormula: false };
    }
    const owner = cell;
    if (!owner || !['f', 'is', 'v'].includes(name)) return undefined;
    if (sheet.cells.at(-1) !== owner) sheet.cells.push(owner);
    owner.hasFormula ||= name === 'f';
    owner.hasValue ||= name === 'is';
    return () => {
      owner.hasValue ||= name === 'v';
    };
  });
  return sheet;
}

/** The number format of each cell style, by its index. */
export function numberFormats(parts: Parts): string[] {
  const codes = new Map(Object.entries(BUILT_IN_FORMATS));
  const ids: string[] = [];
  let isInCellStyles = false;
  for (const { name, attributes } of elementsOf(parts['xl/styles.xml'])) {
    const { numFmtId: id = '0', formatCode = '' } = attributes;
    isInCellStyles ||= name === 'cellXfs';
    if (name === 'numFmt') codes.set(id, formatCode.replace(/["\\]/g, ''));
    if (name === 'xf' && isInCellStyles) ids.push(id);
  }
  return ids.map((id) => codes.get(id) ?? `numFmtId ${id}`);
}

/** For an address such as B3. */
function positionOf(address: string): Position {
  const [, letters = '', digits = ''] = /^([A-Z]*)(\d*)/.exec(address) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits) - 1, column: column - 1 };
}
