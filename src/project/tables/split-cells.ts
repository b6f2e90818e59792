/** Finds a text that a comma or a semicolon may have cut in two, which moves each later cell under the wrong header. */

import { withYearFirst } from '../../definitions/dates.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import { escapeForRegex, quote } from '../../definitions/text.ts';
import type { Column } from './columns.ts';
import type { Row } from './rows.ts';

/** Columns whose cells are short values, in which nobody writes a comma. */
const SINGLE_VALUES = ['name', 'now', 'ok', 'times', 'maxCalls', 'maxSteps', 'ignoreCase', 'tool'];
const ANSWERS = ['contains', 'equals', 'expected'];
const ENDS_IN_SUM = /\d (?:[-+*/x×]|and|by|plus|minus|times|y|más|menos|por|entre) \d+$/;
const MAY_BE_SPLIT = /[,;] |\d,\d/;
const ENDS_IN_NUMBER = /(?:^|[\s\p{Sc}(])-?(\d[\d.]*)$/u;

/** The cells as they were typed, with their spaces. A quoted cell cannot have been split, and is given as a lone quote. */
function typedCells({ line, separator }: NonNullable<Row['written']>): string[] {
  const quoted = new RegExp(`(?<=^|${escapeForRegex(separator)}) *"[^"]*(?:""[^"]*)*" *`, 'g');
  return line.trimEnd().replace(quoted, '"').split(separator);
}

/** The column of the first cell that may go on in the next one, with a message that shows it. */
export function splitIn(
  row: Row,
  header: Row,
  columns: Column[],
): { column: number; message: Reason } | undefined {
  const { written, cells } = row;
  if (!written || !',;'.includes(written.separator) || !MAY_BE_SPLIT.test(written.line)) return undefined;
  const typed = typedCells(written);
  const isSpacedStyle = header.written?.line.includes(`${written.separator} `);
  const isFull = cells.length === header.cells.length;
  // A row that is padded with empty cells up to the last column has no cell too many.
  const isCounted = isFull && cells.at(-1) === '';
  const endsInNotes = columns[cells.findLastIndex(Boolean)]?.meaning === 'ignore';
  const lastRead = columns.findLastIndex(({ meaning }) => meaning && meaning !== 'ignore');

  const column = typed.slice(0, lastRead + 1).findIndex((left, index) => {
    const right = typed[index + 1] ?? '';
    const meaning = columns[index]?.meaning ?? '';
    if (left === '"' || SINGLE_VALUES.includes(meaning)) return false;
    if (/\S$/.test(left) && /^ \S/.test(right)) return !isSpacedStyle;
    const isRowNumber = meaning === 'ignore' && /^\d+$/.test(left);
    const isResult = isFull && !endsInNotes && isSum(left, right, meaning, columns[index + 1]?.meaning ?? '');
    if (written.separator !== ',' || isCounted || isRowNumber || isResult) return false;
    return isOneNumber(left, right, endsInNotes);
  });
  if (column < 0) return undefined;
  const whole = `${typed[column]?.slice(-30)}${written.separator}${typed[column + 1]}`.trim();
  const message = reason('tables.splitCell', { text: quote(whole, 60) });
  return { column, message };
}

/** A message that ends in two numbers, as in "17 * 23", followed by the number that its answer must have. */
const isSum = (left: string, right: string, meaning: string, nextMeaning: string): boolean =>
  meaning === 'say' && ANSWERS.includes(nextMeaning) && ENDS_IN_SUM.test(left) && /^\d+$/.test(right);

/** Thousands, as in 1,200, or decimals, as in 12,50 euros. A check that repeats the message's number is neither. */
function isOneNumber(left: string, right: string, endsInNotes: boolean): boolean {
  const [, before = ''] = ENDS_IN_NUMBER.exec(left.slice(-30)) ?? [];
  const [, after = '', rest = ''] = /^(\d+)(.*)/s.exec(right) ?? [];
  if (!before || !after || before === after || before.endsWith('.')) return false;
  const startsDate = withYearFirst(right, 'dayFirst') !== right;
  if (startsDate) return false;
  if (after.length === 3) return /^[1-9]\d{0,2}$/.test(before);
  return (
    after.length < 3 && (/^(?:[\s\p{Sc}%?!]|\.(?!\d))/u.test(rest) || (after.length === 2 && endsInNotes))
  );
}
