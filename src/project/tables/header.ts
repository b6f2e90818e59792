/** What a table's header asks for: the meaning of each column, those that are skipped, and what is wrong with it. */

import type { Problem } from '../../definitions/errors.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import { type Column, isNearMiss, type Meaning, meaningOf, SIMULATE, unknownColumn } from './columns.ts';
import { mayRepeat } from './row-checks.ts';
import { columnLetters, placeIn, problemAt, type Row } from './rows.ts';

export interface ColumnChoices {
  /** What each column means, by its index. Where there is none, it is guessed from the header. */
  columns?: readonly (Meaning | null | undefined)[];
  /** The tools that the table may name, in any letter case. */
  tools?: readonly string[];
}

export interface Layout {
  /** The table as messages name it. */
  name: string;
  header: Row;
  columns: Column[];
  /** The headers that mean nothing to Ensayo, and whose columns are therefore ignored. */
  skipped: string[];
  /** The tool's own spelling of its name, if just one tool fits. */
  toolNamed(typed: string): string;
}

export const isMessageColumn = (meaning: Meaning | null): boolean => meaning === 'say' || meaning === 'goal';

export function layoutOf(name: string, header: Row, choices: ColumnChoices): Layout {
  const toolNamed = spellingAmong(choices.tools ?? []);
  const meanings = header.cells.map((title, index) => meaningOf(choices.columns?.[index] ?? title));
  // While no column holds the messages, any of the unknown ones may be that column.
  const maySkip = meanings.some(isMessageColumn);
  const skipped: string[] = [];
  const columns = header.cells.map((title, index): Column => {
    const meaning = meanings[index] ?? null;
    if (meaning?.startsWith(SIMULATE))
      return { header: title, meaning: `${SIMULATE}${toolNamed(meaning.slice(SIMULATE.length))}` };
    if (meaning || !title || !maySkip || isNearMiss(title)) return { header: title, meaning };
    skipped.push(title);
    return { header: title, meaning: 'ignore' };
  });
  return { name, header, columns, skipped, toolNamed };
}

function spellingAmong(tools: readonly string[]): Layout['toolNamed'] {
  const loosely = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
  const spellings = new Map<string, string | undefined>();
  for (const tool of new Set(tools))
    spellings.set(loosely(tool), spellings.has(loosely(tool)) ? undefined : tool);
  return (typed) => spellings.get(loosely(typed)) ?? typed;
}

/** The advice for a run is to mend the file. In a preview, a person can choose what each column means. */
export function headerProblems({ name, header: row, columns }: Layout, use: 'run' | 'preview'): Problem[] {
  const unknown = (header: string): Reason =>
    use === 'run'
      ? reason('tables.skipColumn', { fault: unknownColumn(header) })
      : reason('tables.chooseMeaning', { header: quote(header, 60) });
  const problems = columns.flatMap(({ header, meaning }, index) => {
    const place = placeIn(name, row.number, index);
    if (!meaning) return header ? problemAt(place, unknown(header)) : [];
    const first = columns.findIndex((other) => other.meaning === meaning);
    if (first === index || mayRepeat(meaning)) return [];
    return problemAt(
      place,
      reason('tables.sameMeaning', { header: quote(header), meaning, column: columnLetters(first) }),
    );
  });
  if (columns.some(({ meaning }) => isMessageColumn(meaning))) return problems;
  const noMessages = reason(use === 'run' ? 'tables.headerNeedsSay' : 'tables.chooseSay');
  return [...problems, problemAt(placeIn(name, row.number), noMessages)];
}
