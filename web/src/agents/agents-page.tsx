import { Bot, Plus, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMay } from '../api/me.ts';
import { useAll } from '../api/queries.ts';
import { path } from '../api/request.ts';
import { Badge } from '../ui/badge.tsx';
import { LinkButton } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { useSearch } from '../ui/search.tsx';
import { Empty } from '../ui/states.tsx';
import { Described, Table } from '../ui/table.tsx';
import { t } from '../words/t.ts';

export default function AgentsPage(): ReactNode {
  const [found, search] = useSearch(useAll('/agents'), ({ name }) => name);
  const additions = useMay('build') && (
    <>
      <LinkButton icon={Workflow} to="/new/flow">
        {t('New flow')}
      </LinkButton>
      <LinkButton look="primary" icon={Plus} to="/new/agent">
        {t('New agent')}
      </LinkButton>
    </>
  );
  return (
    <Page
      wide
      title={t('Agents and flows')}
      text={t('An agent chooses its tools. A flow runs agents and tools in a fixed order.')}
      actions={
        <>
          {search}
          {additions}
        </>
      }
    >
      <Card flush>
        <Table
          rows={found}
          keyOf={({ name }) => name}
          empty={<Empty icon={Bot} title={t('No agents')} text={t('A model, tools and instructions.')} />}
          columns={[
            {
              title: t('Name'),
              cell: ({ name, type, tools, nodes }) => (
                <Described text={nodes?.map((node) => node.name).join(' → ') ?? tools?.join(', ')}>
                  <Link className="link" to={path`/agents/${name}`}>
                    {name}
                  </Link>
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
