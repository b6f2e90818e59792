import { Bot, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { path } from '../api/address.ts';
import { useAll } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { ListPage, NewButton } from '../ui/list-page.tsx';
import { Described } from '../ui/table.tsx';
import { t } from '../words/t.ts';

export default function AgentsPage(): ReactNode {
  return (
    <ListPage
      wide
      title={t('Agents and flows')}
      text={t('An agent chooses its tools. A flow runs agents and tools in a fixed order.')}
      actions={
        <>
          <NewButton icon={Workflow} to="/new/flow" label={t('New flow')} />
          <NewButton look="primary" to="/new/agent" label={t('New agent')} />
        </>
      }
      rows={useAll('/agents')}
      searchIn={({ name }) => name}
      empty={{ icon: Bot, title: t('No agents'), text: t('A model, tools and instructions.') }}
      columns={[
        {
          title: t('Name'),
          cell: ({ name, type, tools, nodes }) => (
            <Described
              name={name}
              to={path`/agents/${name}`}
              text={nodes?.map((node) => node.name).join(' → ') ?? tools?.join(', ')}
            >
              {type === 'flow' && <Badge>{t('Flow')}</Badge>}
              {type === 'external' && <Badge>{t('Outside agent')}</Badge>}
            </Described>
          ),
        },
        { title: t('Model'), cell: ({ model }) => model },
      ]}
    />
  );
}
