import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Pages } from '../api/queries.ts';
import { t } from '../words/t.ts';
import { Button } from './button.tsx';
import { Card, type CardHeading } from './card.tsx';
import { Empty, type EmptyProps } from './states.tsx';

interface Column<Row> {
  /** Left out for a column of buttons. */
  title?: string;
  cell(row: Row): ReactNode;
}

export interface TableProps<Row> {
  rows: readonly Row[] | Pages<Row>;
  columns: (Column<Row> | false)[];
  /** By default a row is known by its id, or else by its name or its tool. */
  keyOf?(row: Row): string;
  /** What to show when there are no rows. */
  empty?: EmptyProps;
}

export type Identified = { id?: string | number; name?: string; tool?: string };

/** A list that is all there, shown some at a time. */
export function useSome<Row>(all: readonly Row[], atOnce: number): Pages<Row> {
  const [shown, setShown] = useState(atOnce);
  const more = shown < all.length ? () => setShown(shown + atOnce) : undefined;
  return { items: all.slice(0, shown), isLoadingMore: false, more };
}

export function More({ of: { more, isLoadingMore } }: { of: Pages<unknown> }): ReactNode {
  return (
    more && (
      <div className="p-2 text-center">
        <Button look="quiet" busy={isLoadingMore} onClick={more}>
          {t('Show more')}
        </Button>
      </div>
    )
  );
}

/** On a narrow screen each row is a block, whose cells wrap. */
export function Table<Row extends Identified>({
  rows,
  columns: given,
  keyOf,
  empty,
}: TableProps<Row>): ReactNode {
  const some = useSome('items' in rows ? [] : rows, 100);
  const pages = 'items' in rows ? rows : some;
  const columns = given.filter((column) => column !== false);
  if (pages.items.length === 0) return empty && <Empty {...empty} />;
  return (
    <>
      <table className="w-full text-left max-md:block">
        <thead className="text-muted text-xs max-md:sr-only">
          <tr className="border-b">
            {columns.map(({ title }) => (
              <th key={title ?? ''} className="px-4 py-2 font-medium">
                {title ?? <span className="sr-only">{t('Options')}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y max-md:block">
          {pages.items.map((row) => (
            <tr
              key={keyOf?.(row) ?? row.id ?? row.name ?? row.tool}
              className="flex-wrap items-start gap-x-5 gap-y-1.5 max-md:flex max-md:px-4 max-md:py-3"
            >
              {columns.map(({ title, cell }) => (
                <td
                  key={title ?? ''}
                  data-title={title}
                  className={`cell first:wrap-anywhere max-md:empty:hidden max-md:first:w-full md:px-4 md:py-2.5 ${title ? '' : 'text-right md:w-px md:whitespace-nowrap'}`}
                >
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <More of={pages} />
    </>
  );
}

/** A card that holds nothing but a table. */
export function TableCard<Row extends Identified>(props: TableProps<Row> & CardHeading): ReactNode {
  return (
    <Card flush title={props.title} text={props.text} actions={props.actions}>
      <Table {...props} />
    </Card>
  );
}

interface DescribedProps {
  name?: string;
  /** Makes the name a link to this screen. */
  to?: string;
  text?: ReactNode;
  children?: ReactNode;
}

/** A name and its badges, with a line of text under them. */
export function Described({ name, to, text, children }: DescribedProps): ReactNode {
  return (
    <>
      <div className="flex flex-wrap items-center gap-1.5">
        {to ? (
          <Link className="link" to={to}>
            {name}
          </Link>
        ) : (
          name && <span className="font-medium">{name}</span>
        )}
        {children}
      </div>
      {text && <p className="mt-0.5 line-clamp-2 font-normal text-muted text-xs">{text}</p>}
    </>
  );
}
