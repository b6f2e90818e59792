/** The scenarios on which a trial's two agents differ, each with both conversations side by side. */

import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TrialView } from '../../../src/definitions/api/runs.ts';
import { wentWrong } from '../../../src/definitions/pass-rate.ts';
import { api } from '../api/address.ts';
import { useAll } from '../api/queries.ts';
import { useInAddress } from '../ui/address.ts';
import { Badge } from '../ui/badge.tsx';
import { Card } from '../ui/card.tsx';
import { Boundary, Empty } from '../ui/states.tsx';
import { More, useSome } from '../ui/table.tsx';
import { percent } from '../words/format.ts';
import { t } from '../words/t.ts';
import { AttemptView, OutcomeIcon } from './attempt-view.tsx';
import { couldNotRun } from './status.tsx';

export function Differing({ trial }: { trial: TrialView }): ReactNode {
  const some = useSome(trial.differing ?? [], 20);
  const [open = some.items[0]?.scenario, setOpen] = useInAddress('scenario');
  return (
    <Card flush title={t('Where they differ')}>
      {some.items.length === 0 && <Empty title={t('They pass and fail the same scenarios')} />}
      <div className="divide-y">
        {some.items.map(({ scenario, baseline, candidate, errored }) => (
          <div key={scenario}>
            <button
              type="button"
              aria-expanded={scenario === open}
              onClick={() => setOpen(scenario === open ? '' : scenario)}
              className="flex w-full items-center gap-2 px-4 py-2.5 text-left hover:bg-page aria-expanded:[&>svg]:rotate-90"
            >
              <ChevronRight className="text-muted" />
              <span className="wrap-anywhere flex-1 font-medium">{scenario}</span>
              {errored && <Badge tone="unsure">{couldNotRun(errored)}</Badge>}
              <Badge tone={candidate < baseline ? 'bad' : 'good'}>
                {percent(baseline)} → {percent(candidate)}
              </Badge>
            </button>
            {scenario === open && (
              <Boundary>
                <div className="grid gap-3 px-4 pb-4 md:grid-cols-2">
                  <Side
                    title={t('Baseline')}
                    runId={trial.baseline.id}
                    scenario={scenario}
                    isBetter={baseline > candidate}
                  />
                  <Side
                    title={t('Candidate')}
                    runId={trial.candidate.id}
                    scenario={scenario}
                    isBetter={candidate > baseline}
                  />
                </div>
              </Boundary>
            )}
          </div>
        ))}
      </div>
      <More of={some} />
    </Card>
  );
}

interface SideProps {
  title: string;
  runId: string;
  scenario: string;
  isBetter: boolean;
}

/** Of several repeats, it shows one that makes the difference. */
function Side({ title, runId, scenario, isBetter }: SideProps): ReactNode {
  const attempts = useAll(api('/runs/{id}/attempts', { id: runId, scenario }));
  const attempt = attempts.find((each) => (isBetter ? !wentWrong(each) : each.status === 'failed'));
  return (
    attempt && (
      <div className="space-y-3 rounded-lg border bg-page p-3">
        <h3 className="flex items-center gap-1.5 font-semibold">
          <OutcomeIcon status={attempt.status} />
          {title}
        </h3>
        <AttemptView runId={runId} attempt={attempt} />
      </div>
    )
  );
}
