import { ClipboardCheck, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMay } from '../api/me.ts';
import { useAll } from '../api/queries.ts';
import { path } from '../api/request.ts';
import { useNextTimes } from '../form/next-times.tsx';
import { LinkButton } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { useSearch } from '../ui/search.tsx';
import { Empty } from '../ui/states.tsx';
import { Described, Table } from '../ui/table.tsx';
import { t } from '../words/t.ts';

export default function EvaluationsPage(): ReactNode {
  const all = useAll('/evaluations');
  const [found, search] = useSearch(all, ({ name, agent }) => `${name} ${agent}`);
  const nextTimeOf = useNextTimes('evaluations');
  const add = useMay('build') && (
    <LinkButton look="primary" icon={Plus} to="/new/evaluation">
      {t('New evaluation')}
    </LinkButton>
  );
  return (
    <Page
      wide
      mode="rehearsal"
      title={t('Evaluations')}
      text={t('Each is a set of test conversations for one agent.')}
      actions={
        <>
          {search}
          {add}
        </>
      }
    >
      <Card flush>
        <Table
          rows={found}
          keyOf={({ name }) => name}
          empty={
            <Empty
              icon={ClipboardCheck}
              title={t('No evaluations')}
              text={t('Write test conversations, or import a spreadsheet.')}
            />
          }
          columns={[
            {
              title: t('Evaluation'),
              cell: ({ name, scenarioCount }) => (
                <Described text={t('{{count}} scenarios', { count: scenarioCount })}>
                  <Link className="link" to={path`/evaluations/${name}`}>
                    {name}
                  </Link>
                </Described>
              ),
            },
            { title: t('Agent'), cell: ({ agent }) => agent },
            { title: t('Next on its schedule'), cell: ({ name }) => nextTimeOf(name) },
          ]}
        />
      </Card>
    </Page>
  );
}
