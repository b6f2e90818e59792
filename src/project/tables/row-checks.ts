/** The checks that one row asks for. */

import { invalid } from '../../definitions/errors.ts';
import { type Json, type JsonObject, own, parseJson } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import { structured, toolsListed, wholeNumber, yesOrNo } from './cell-values.ts';
import type { Meaning } from './columns.ts';
import type { Place } from './rows.ts';

/** A cell that is not empty. */
export interface Cell {
  meaning: Meaning;
  text: string;
  column: number;
  place: Place;
}

/** Runs `read`, and files a fault in it under the cell. */
export type CellReader = (cell: Cell, read: () => void) => void;

export interface RowCheck {
  settings: JsonObject;
  /** The cell that each of its keys came from. */
  cells: Record<string, Cell>;
  main: Cell;
}

const asItIs = (key: string) => (text: string) => [{ [key]: text }];

const CHECKS: Record<string, (text: string) => JsonObject[]> = {
  called: (text) => toolsListed(text).map((called) => ({ called })),
  notCalled: (text) => toolsListed(text).map((notCalled) => ({ notCalled })),
  order: (text) => [{ order: toolsListed(text) }],
  maxCalls: (text) => [{ maxCalls: wholeNumber(text) }],
  contains: asItIs('contains'),
  notContains: asItIs('notContains'),
  equals: asItIs('equals'),
  matches: asItIs('matches'),
  jsonSchema: (text) => [{ jsonSchema: structured(text) }],
  judge: asItIs('judge'),
  sql: asItIs('sql'),
  expected: (text) => [{ judge: `The answer agrees in meaning with this, in any wording: ${text}` }],
};

const CHECK_OPTIONS: Record<string, { of: string[]; read: (text: string) => Json }> = {
  with: { of: ['called', 'notCalled'], read: (text) => structured(text, { isPattern: true }) },
  ok: { of: ['called', 'notCalled'], read: yesOrNo },
  times: { of: ['called'], read: wholeNumber },
  rows: { of: ['sql'], read: structured },
  tool: { of: ['sql'], read: (text) => text },
  equals: { of: ['sql'], read: (text) => parseJson(text) ?? text },
};

const TEXT_CHECKS = ['contains', 'notContains', 'equals', 'matches'];

export const mayRepeat = (meaning: Meaning): boolean =>
  meaning in CHECKS || meaning in CHECK_OPTIONS || meaning === 'tags' || meaning === 'ignore';

export function checksOf(cells: Cell[], meanings: (Meaning | null)[], readCell: CellReader): RowCheck[] {
  const hasQuery = cells.some(({ meaning }) => meaning === 'sql');
  const isOption = ({ meaning }: Cell): boolean =>
    meaning === 'equals' ? hasQuery : meaning in CHECK_OPTIONS;
  const checks: RowCheck[] = [];
  for (const main of cells.filter((cell) => !isOption(cell))) {
    readCell(main, () => {
      for (const settings of own(CHECKS, main.meaning)?.(main.text) ?? [])
        checks.push({ settings, cells: {}, main });
    });
  }
  for (const cell of cells) {
    readCell(cell, () => {
      const option = isOption(cell) && own(CHECK_OPTIONS, cell.meaning);
      if (option) {
        const owner = ownerOf(cell, option.of, checks, meanings);
        owner.settings[cell.meaning] = option.read(cell.text);
        owner.cells[cell.meaning] = cell;
      } else if (cell.meaning === 'ignoreCase' && yesOrNo(cell.text)) {
        for (const { main, settings } of checks)
          if (TEXT_CHECKS.includes(main.meaning)) settings.ignoreCase = true;
      }
    });
  }
  return checks;
}

/** The check that a cell such as "with" belongs to. If several could take it, that is the one in the column before it. */
function ownerOf(cell: Cell, kinds: string[], checks: RowCheck[], meanings: (Meaning | null)[]): RowCheck {
  const wanted = reason('text.or', { items: kinds.map((kind) => `"${kind}"`) });
  let owners = checks.filter(({ main }) => kinds.includes(main.meaning));
  const isRepeated = meanings.filter((meaning) => meaning === cell.meaning).length > 1;
  const standsBetween = owners.length > 1 && owners.some(({ main }) => main.column > cell.column);
  if (isRepeated || standsBetween) {
    const before = meanings.slice(0, cell.column).findLastIndex((meaning) => kinds.includes(meaning ?? ''));
    owners = owners.filter(({ main }) => main.column === before);
  }
  const [owner, second] = owners;
  if (!owner && cell.meaning === 'tool') throw invalid([], reason('tables.toolColumn'));
  if (!owner) throw invalid([], reason('tables.checkIsEmpty', { wanted }));
  if (!second && !owner.cells[cell.meaning]) return owner;
  throw invalid([], reason('tables.whichCheck', { wanted, meaning: cell.meaning }));
}
