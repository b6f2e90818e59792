import { BriefcaseBusiness } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAll } from '../api/queries.ts';
import { path } from '../api/request.ts';
import { NewButton } from '../form/new-button.tsx';
import { useNextTimes } from '../form/next-times.tsx';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { Described, Table } from '../ui/table.tsx';
import { t } from '../words/t.ts';

export default function EmployeesPage(): ReactNode {
  const employees = useAll('/employees');
  const nextTimeOf = useNextTimes('employees');
  return (
    <Page
      wide
      mode="live"
      title={t('Virtual employees')}
      text={t('Each is an agent with a standing task, which works on a schedule or a webhook.')}
      actions={<NewButton look="primary" to="/new/employee" label={t('New virtual employee')} />}
    >
      <Card flush>
        <Table
          rows={employees}
          empty={{ icon: BriefcaseBusiness, title: t('No virtual employees') }}
          columns={[
            {
              title: t('Name'),
              cell: ({ name, description, task }) => (
                <Described name={name} to={path`/employees/${name}`} text={description ?? task} />
              ),
            },
            { title: t('Agent'), cell: ({ agent }) => agent },
            {
              title: t('Next on its schedule'),
              cell: ({ name, paused }) => (paused ? t('Paused') : nextTimeOf(name)),
            },
          ]}
        />
      </Card>
    </Page>
  );
}
