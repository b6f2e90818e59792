import type { ReactNode } from 'react';
import { usePages } from '../api/queries.ts';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { t } from '../words/t.ts';
import { RunsTable } from './runs-table.tsx';
import { whileAnyIsActive } from './status.tsx';

export default function RunsPage(): ReactNode {
  const runs = usePages('/runs', { poll: whileAnyIsActive });
  return (
    <Page wide mode="rehearsal" title={t('Runs')} text={t('Each is one execution of an evaluation.')}>
      <Card flush>
        <RunsTable runs={runs} />
      </Card>
    </Page>
  );
}
