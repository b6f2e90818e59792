import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMay } from '../api/queries.ts';
import { LinkButton, type Looks } from './button.tsx';
import { Page, type PageProps } from './page.tsx';
import { useSearch } from './search.tsx';
import { type Identified, TableCard, type TableProps } from './table.tsx';

interface Props<Row> extends PageProps, TableProps<Row> {
  rows: Row[];
  /** The text of a row that a search looks in. Without it, the page has no search box. */
  searchIn?(row: Row): string;
}

/** A screen that lists things in one table. Its children stand above the table. */
export function ListPage<Row extends Identified>(props: Props<Row>): ReactNode {
  const { rows, searchIn, columns, empty, actions, children, ...page } = props;
  const [found, search] = useSearch(rows, searchIn ?? String);
  return (
    <Page
      {...page}
      actions={
        <>
          {searchIn && search}
          {actions}
        </>
      }
    >
      {children}
      <TableCard rows={found} columns={columns} empty={empty} />
    </Page>
  );
}

/** Leads to the screen that makes a new entry. Only those who may build see it. */
export function NewButton({ label, ...link }: Looks & { to: string; label: string }): ReactNode {
  return (
    useMay('build') && (
      <LinkButton icon={Plus} {...link}>
        {label}
      </LinkButton>
    )
  );
}
