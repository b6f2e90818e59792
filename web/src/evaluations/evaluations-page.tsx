import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAll } from '../api/queries.ts';
import { path } from '../api/request.ts';
import { NewButton } from '../form/new-button.tsx';
import { useNextTimes } from '../form/next-times.tsx';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { useSearch } from '../ui/search.tsx';
import { Described, Table } from '../ui/table.tsx';
import { t } from '../words/t.ts';

export default function EvaluationsPage(): ReactNode {
  const all = useAll('/evaluations');
  const [found, search] = useSearch(all, ({ name, agent }) => `${name} ${agent}`);
  const nextTimeOf = useNextTimes('evaluations');
  return (
    <Page
      wide
      mode="rehearsal"
      title={t('Evaluations')}
      text={t('Each is a set of test conversations for one agent.')}
      actions={
        <>
          {search}
          <NewButton look="primary" to="/new/evaluation" label={t('New evaluation')} />
        </>
      }
    >
      <Card flush>
        <Table
          rows={found}
          empty={{
            icon: ClipboardCheck,
            title: t('No evaluations'),
            text: t('Write test conversations, or import a spreadsheet.'),
          }}
          columns={[
            {
              title: t('Evaluation'),
              cell: ({ name, scenarioCount }) => (
                <Described
                  name={name}
                  to={path`/evaluations/${name}`}
                  text={t('{{count}} scenarios', { count: scenarioCount })}
                />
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
