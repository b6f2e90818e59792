import { BriefcaseBusiness } from 'lucide-react';
import type { ReactNode } from 'react';
import { path } from '../api/address.ts';
import { useAll } from '../api/queries.ts';
import { useNextTimes } from '../form/next-times.tsx';
import { ListPage, NewButton } from '../ui/list-page.tsx';
import { Described } from '../ui/table.tsx';
import { t } from '../words/t.ts';

export default function EmployeesPage(): ReactNode {
  const nextTimeOf = useNextTimes('employees');
  return (
    <ListPage
      wide
      mode="live"
      title={t('Virtual employees')}
      text={t('Each is an agent with a standing task, which works on a schedule or a webhook.')}
      actions={<NewButton look="primary" to="/new/employee" label={t('New virtual employee')} />}
      rows={useAll('/employees')}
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
  );
}
