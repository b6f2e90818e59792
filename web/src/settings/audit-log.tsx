import type { ReactNode } from 'react';
import { usePages } from '../api/queries.ts';
import { TableCard } from '../ui/table.tsx';
import { moment } from '../words/format.ts';
import { t } from '../words/t.ts';
import { detailsOf, sentenceOf } from './audit-sentences.ts';

export function AuditLog(): ReactNode {
  return (
    <TableCard
      title={t('Audit log')}
      rows={usePages('/audit')}
      empty={{ title: t('None') }}
      columns={[
        {
          title: t('What'),
          cell: (item) => (
            <>
              <p className="font-medium">{sentenceOf(item)}</p>
              <p className="text-muted text-xs">{detailsOf(item).join(' ')}</p>
            </>
          ),
        },
        { title: t('When'), cell: ({ at }) => <span className="whitespace-nowrap">{moment(at)}</span> },
      ]}
    />
  );
}
