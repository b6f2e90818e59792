import { type ReactNode, useState } from 'react';
import type { RunOverview, Trial } from '../../../src/definitions/records.ts';
import { TrialResults } from '../runs/views/trial-results.tsx';
import { type OpenSide, SideView, TrialScenarios } from '../runs/views/trial-scenarios.tsx';
import { useTitle } from '../ui/page.tsx';
import { moment } from '../words/format.ts';
import { t } from '../words/t.ts';
import { EmbeddedAttempt, embeddedAttempts } from './embedded-attempt.tsx';
import { Heading } from './heading.tsx';

export function TrialReport({ trial }: { trial: Trial<RunOverview> }): ReactNode {
  const [attempts] = useState(() => ({
    baseline: embeddedAttempts('baseline'),
    candidate: embeddedAttempts('candidate'),
  }));
  const [open, setOpen] = useState<string>();
  const title = t('Trial of {{name}}', { name: trial.baseline.evaluation });
  useTitle(title);

  const renderSide = (shown: OpenSide): ReactNode => (
    <SideView
      {...shown}
      attempts={attempts[shown.side].items.filter(({ scenario }) => scenario === shown.scenario)}
      renderAttempt={(attempt) => <EmbeddedAttempt run={trial[shown.side]} attempt={attempt} />}
    />
  );

  return (
    <>
      <Heading title={title} details={[moment(trial.candidate.startedAt)]} />
      <TrialResults trial={trial} renderRun={({ id }) => <span className="text-muted text-xs">{id}</span>}>
        <TrialScenarios
          differing={trial.differing}
          attempts={attempts}
          open={open}
          onOpen={setOpen}
          renderSide={renderSide}
        />
      </TrialResults>
    </>
  );
}
