import { Library } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAll } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { ListPage } from '../ui/list-page.tsx';
import { Described } from '../ui/table.tsx';
import { t } from '../words/t.ts';

export default function CataloguePage(): ReactNode {
  const subscribed = new Set(useAll('/connectors').map(({ meta }) => meta.subscription));
  return (
    <ListPage
      title={t('Catalogue')}
      text={t('Connectors that the organisations on this server have published.')}
      back={{ to: '/engine-room', label: t('Engine room') }}
      rows={useAll('/catalogue')}
      searchIn={({ name, description }) => `${name} ${description}`}
      empty={{
        icon: Library,
        title: t('Nothing is published'),
        text: t("A connector's owner can publish it from its page."),
      }}
      columns={[
        {
          title: t('Connector'),
          cell: ({ id, name, description }) => (
            <Described name={name} to={`/catalogue/${id}`} text={description}>
              {subscribed.has(id) && <Badge tone="good">{t('Subscribed')}</Badge>}
            </Described>
          ),
        },
        { title: t('Publisher'), cell: ({ publisher }) => publisher },
        {
          title: t('Actions'),
          cell: ({ actionCount }) => t('{{count}} actions', { count: actionCount }),
        },
      ]}
    />
  );
}
