import type { ReactNode } from 'react';
import { writeJson } from '../../../src/definitions/json.ts';
import type { Plan } from '../../../src/definitions/records.ts';
import { AnswerCell } from '../simulation/answer-badge.tsx';
import { Warnings } from '../ui/notice.tsx';
import { Described, Table } from '../ui/table.tsx';
import { fromServer, t } from '../words/t.ts';

type Row = Plan['tools'][number] & { scenarios?: number };

/** What answers for each tool. Those that may really write come first. */
export function PlanView({ plan: { tools, overrides, warnings, note } }: { plan: Plan }): ReactNode {
  const rows: Row[] = [...tools, ...overrides].toSorted(
    (a, b) => Number(!!b.mayWrite) - Number(!!a.mayWrite),
  );
  return (
    <div className="space-y-2">
      <Warnings of={warnings} />
      <div className="rounded-lg border empty:hidden">
        <Table
          rows={rows}
          keyOf={(row) => writeJson(row)}
          empty={null}
          columns={[
            {
              title: t('Tool'),
              cell: ({ tool, scenarios }) => (
                <Described text={scenarios && t('In {{count}} scenarios', { count: scenarios })}>
                  <span className="min-w-28 font-medium">{tool}</span>
                </Described>
              ),
            },
            { title: t('What answers'), cell: (row) => <AnswerCell of={row} /> },
          ]}
        />
      </div>
      <p className="text-muted text-xs">{fromServer(note)}</p>
    </div>
  );
}
