import { ChartLine } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunRow } from '../../../src/definitions/api/runs.ts';
import { type Pages, usePages } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { Described, Table } from '../ui/table.tsx';
import { number } from '../words/format.ts';
import { t } from '../words/t.ts';
import { RunBadge, startOf, whileAnyIsActive } from './status.tsx';
import { OutcomeBar } from './views/outcomes.tsx';
import { couldNotRun, rateFigure } from './views/rates.ts';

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

export function RunsTable({ runs }: { runs: RunRow[] | Pages<RunRow> }): ReactNode {
  return (
    <Table
      rows={runs}
      empty={{ icon: ChartLine, title: t('No runs yet'), text: t('Open an evaluation, and run it.') }}
      columns={[
        {
          title: t('Evaluation'),
          cell: (run) => (
            <Described name={run.evaluation} to={`/runs/${run.id}`} text={startOf(run)}>
              {run.partial && <Badge>{t('Some scenarios')}</Badge>}
              {run.scripted && <Badge>{t('Scripted')}</Badge>}
            </Described>
          ),
        },
        { title: t('Status'), cell: ({ status }) => <RunBadge status={status} /> },
        {
          title: t('Pass rate'),
          cell: (run) => (
            <div className="w-44 space-y-1">
              <p className="flex items-baseline justify-between gap-2 tabular-nums">
                <span className="font-medium">{rateFigure(run.summary)}</span>
                <span className="text-muted text-xs">
                  {t('{{some}} of {{all}}', {
                    some: number(run.summary.passed),
                    all: number(run.planned - (run.summary.unchecked ?? 0)),
                  })}
                </span>
              </p>
              <OutcomeBar run={run} />
              {run.summary.errored > 0 && (
                <p className="text-muted text-xs">{couldNotRun(run.summary.errored)}</p>
              )}
              {run.summary.unchecked && (
                <p className="text-muted text-xs">
                  {t('With no checks: {{number}}', { number: number(run.summary.unchecked) })}
                </p>
              )}
            </div>
          ),
        },
      ]}
    />
  );
}
