/** Names rows that have no name after what they say, so that a row keeps its name wherever it moves. */
import { digestOf, nameAfter } from '../../evaluation/row-name.ts';
import type { Column } from './columns.ts';
import type { Row } from './rows.ts';

/** Gives a function that names each of `rows`, when it is called with them in their order. */
export async function namerOf(rows: AsyncIterable<Row>, columns: Column[]): Promise<(row: Row) => string> {
  const textUnder = (wanted: string, { cells }: Row): string | undefined =>
    cells[columns.findIndex(({ meaning }) => meaning === wanted)];
  const openingOf = (row: Row): string => nameAfter(textUnder('say', row) || textUnder('goal', row) || '');
  const isShared = new Map<string, boolean>();
  for await (const row of rows) {
    const opening = openingOf(row);
    isShared.set(opening, isShared.has(opening));
  }
  const copies = new Map<string, number>();
  return (row) => {
    const opening = openingOf(row);
    if (!isShared.get(opening)) return opening;
    const name = `${opening} [${digestOf(contentOf(row, columns))}]`;
    // Rows that are equal in everything can stand for each other, so their order does not matter.
    const copy = (copies.get(name) ?? 0) + 1;
    copies.set(name, copy);
    return copy === 1 ? name : `${name} (${copy})`;
  };
}

/** What a row asks for, whatever its notes, its tags and the order of its columns. */
function contentOf({ cells }: Row, columns: Column[]): string {
  const settings = columns.flatMap(({ meaning }, index) =>
    cells[index] && meaning !== 'ignore' && meaning !== 'tags'
      ? `${meaning}\n${cells[index].normalize()}`
      : [],
  );
  return settings.sort().join('\0');
}
