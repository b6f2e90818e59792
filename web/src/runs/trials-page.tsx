import type { ReactNode } from 'react';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { t } from '../words/t.ts';
import { TrialsTable } from './trials-table.tsx';

export default function TrialsPage(): ReactNode {
  return (
    <Page
      wide
      mode="rehearsal"
      title={t('Trials')}
      text={t('Each runs one evaluation twice, to see whether a lighter agent is good enough.')}
    >
      <Card flush>
        <TrialsTable address="/trials" />
      </Card>
    </Page>
  );
}
