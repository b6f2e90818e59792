import { BriefcaseBusiness, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMay } from '../api/me.ts';
import { useAll } from '../api/queries.ts';
import { path } from '../api/request.ts';
import { useNextTimes } from '../form/next-times.tsx';
import { LinkButton } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { Empty } from '../ui/states.tsx';
import { Described, Table } from '../ui/table.tsx';
import { t } from '../words/t.ts';

export default function EmployeesPage(): ReactNode {
  const employees = useAll('/employees');
  const nextTimeOf = useNextTimes('employees');
  const add = useMay('build') && (
    <LinkButton look="primary" icon={Plus} to="/new/employee">
      {t('New virtual employee')}
    </LinkButton>
  );
  return (
    <Page
      wide
      mode="live"
      title={t('Virtual employees')}
      text={t('Each is an agent with a standing task, which works on a schedule or a webhook.')}
      actions={add}
    >
      <Card flush>
        <Table
          rows={employees}
          keyOf={({ name }) => name}
          empty={<Empty icon={BriefcaseBusiness} title={t('No virtual employees')} />}
          columns={[
            {
              title: t('Name'),
              cell: ({ name, description, task }) => (
                <Described text={description ?? task}>
                  <Link className="link" to={path`/employees/${name}`}>
                    {name}
                  </Link>
                </Described>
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
