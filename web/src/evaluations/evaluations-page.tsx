import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { path } from '../api/address.ts';
import { useAll } from '../api/queries.ts';
import { useNextTimes } from '../form/next-times.tsx';
import { ListPage, NewButton } from '../ui/list-page.tsx';
import { Described } from '../ui/table.tsx';
import { t } from '../words/t.ts';

export default function EvaluationsPage(): ReactNode {
  const nextTimeOf = useNextTimes('evaluations');
  return (
    <ListPage
      wide
      mode="rehearsal"
      title={t('Evaluations')}
      text={t('Each is a set of test conversations for one agent.')}
      actions={<NewButton look="primary" to="/new/evaluation" label={t('New evaluation')} />}
      rows={useAll('/evaluations')}
      searchIn={({ name, agent }) => `${name} ${agent}`}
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
  );
}
