import { Bot, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAll } from '../api/queries.ts';
import { path } from '../api/request.ts';
import { NewButton } from '../form/new-button.tsx';
import { Badge } from '../ui/badge.tsx';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { useSearch } from '../ui/search.tsx';
import { Described, Table } from '../ui/table.tsx';
import { t } from '../words/t.ts';

export default function AgentsPage(): ReactNode {
  const [found, search] = useSearch(useAll('/agents'), ({ name }) => name);
  return (
    <Page
      wide
      title={t('Agents and flows')}
      text={t('An agent chooses its tools. A flow runs agents and tools in a fixed order.')}
      actions={
        <>
          {search}
          <NewButton icon={Workflow} to="/new/flow" label={t('New flow')} />
          <NewButton look="primary" to="/new/agent" label={t('New agent')} />
        </>
      }
    >
      <Card flush>
        <Table
          rows={found}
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
      </Card>
    </Page>
  );
}
