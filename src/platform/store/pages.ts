/** Lists go by key, never by offset, so that a page costs the same however much is stored. */

import { type SelectQueryBuilder, sql } from 'kysely';
import * as z from 'zod';
import type { Page } from '../../definitions/api/page.ts';
import { invalid } from '../../definitions/errors.ts';
import { serverLimits } from '../../definitions/limits.ts';
import { reason } from '../../definitions/reason.ts';

export const pageQuery = {
  cursor: z.string().optional().describe('The "next" of the page before.'),
  limit: z.coerce.number().int().min(1).max(serverLimits.longestPage).default(serverLimits.page),
};

export type PageRequest = z.output<z.ZodObject<typeof pageQuery>>;

export type { Page };

export const toCursor = (key: string): string => Buffer.from(`after ${key}`).toString('base64url');

/** The key of the last item of the page before, if there was one. A key that does not fit `form` is refused. */
export function keyAfter({ cursor }: PageRequest, form = /^\P{Cc}+$/u): string | undefined {
  if (!cursor) return undefined;
  const key = Buffer.from(cursor, 'base64url').toString().slice('after '.length);
  if (toCursor(key) === cursor && form.test(key)) return key;
  throw invalid(['cursor'], reason('accounts.badCursor'));
}

type Narrowing = <Db, Table extends keyof Db, Row>(
  query: SelectQueryBuilder<Db, Table, Row>,
) => SelectQueryBuilder<Db, Table, Row>;

const inOrder =
  (direction: 'asc' | 'desc') =>
  (idColumn: string, request: PageRequest, form?: RegExp): Narrowing =>
  (query) => {
    const [id, last] = [sql.ref(idColumn), keyAfter(request, form)];
    const rest = last === undefined ? query : query.where(id, direction === 'asc' ? '>' : '<', last);
    return rest.orderBy(id, direction).limit(request.limit + 1);
  };

/** For a query's `$call`. Each narrows the query to the rows that `pageOf` needs. Ids sort by the time of making. */
export const oldestFirst = inOrder('asc');
export const newestFirst = inOrder('desc');

/** `rows` are those after the cursor, in order: one more than the limit, if there are so many. */
export function pageOf<Row, Item>(
  rows: readonly Row[],
  { limit }: PageRequest,
  keyOf: (row: Row) => string,
  show: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(show), next: last === undefined ? null : toCursor(keyOf(last)) };
}

export const pageById = <Row extends { id: string }, Item>(
  rows: readonly Row[],
  request: PageRequest,
  show: (row: Row) => Item,
): Page<Item> => pageOf(rows, request, ({ id }) => id, show);

/** For things that are in memory already. */
export function pageByName<Row extends { name: string }, Item>(
  rows: readonly Row[],
  request: PageRequest,
  show: (row: Row) => Item,
): Page<Item> {
  const after = keyAfter(request) ?? '';
  const rest = rows.filter(({ name }) => name > after).sort((a, b) => (a.name < b.name ? -1 : 1));
  return pageOf(rest, request, ({ name }) => name, show);
}
