import { Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/address.ts';
import { usePages } from '../api/queries.ts';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { Empty } from '../ui/states.tsx';
import { More } from '../ui/table.tsx';
import { useTabs } from '../ui/tabs.tsx';
import { t } from '../words/t.ts';
import { ApprovalView } from './approval-view.tsx';

const POLL_MS = 3000;

export default function ApprovalsPage(): ReactNode {
  const [status, tabs] = useTabs({
    waiting: 'Waiting',
    approved: 'Approved calls',
    refused: 'Refused calls',
  });
  const approvals = usePages(api('/approvals', { status }), { poll: () => POLL_MS });
  return (
    <Page
      mode="live"
      title={t('Approvals')}
      text={t('An agent waits here before it calls a tool that needs approval.')}
    >
      {tabs}
      {approvals.items.length === 0 && (
        <Card>
          <Empty icon={Stamp} title={status === 'waiting' ? t('Nothing is waiting') : t('None')} />
        </Card>
      )}
      {approvals.items.map((approval) => (
        <ApprovalView key={approval.id} approval={approval} />
      ))}
      <More of={approvals} />
    </Page>
  );
}
