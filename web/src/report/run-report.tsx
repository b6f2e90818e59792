import { type ReactNode, useRef, useState } from 'react';
import type { PlacedAttempt } from '../../../src/definitions/api/runs.ts';
import type { RunOverview } from '../../../src/definitions/records.ts';
import type { Pages } from '../api/queries.ts';
import { Attempts, type Selection } from '../runs/views/attempts.tsx';
import { RunCharts } from '../runs/views/charts.tsx';
import { RunResults } from '../runs/views/run-results.tsx';
import { moment } from '../words/format.ts';
import { t } from '../words/t.ts';
import { EmbeddedAttempt, embeddedAttempts } from './embedded-attempt.tsx';
import { Heading } from './heading.tsx';

const WORST_FIRST = ['failed', 'errored', 'unchecked', 'passed'];

function regressionsFirst({ changes }: RunOverview): Pages<PlacedAttempt> {
  const regressed = new Set(changes?.regressed);
  const rank = ({ scenario, status }: PlacedAttempt): number =>
    status === 'failed' && regressed.has(scenario) ? -1 : WORST_FIRST.indexOf(status);
  const attempts = embeddedAttempts('attempt');
  attempts.items.sort((one, other) => rank(one) - rank(other));
  return attempts;
}

export function RunReport({ run }: { run: RunOverview }): ReactNode {
  const [attempts] = useState(() => regressionsFirst(run));
  const [selection, setSelection] = useState<Selection>({});
  const list = useRef<HTMLDivElement>(null);

  function showScenario(scenario: string): void {
    setSelection({ scenario });
    list.current?.scrollIntoView();
  }

  function renderScenario(name: string, isRemoved: boolean): ReactNode {
    if (isRemoved) return <span>{name}</span>;
    return (
      <button type="button" className="link text-left" onClick={() => showScenario(name)}>
        {name}
      </button>
    );
  }

  return (
    <>
      <Heading
        title={t('Run of {{name}}', { name: run.evaluation })}
        details={[moment(run.startedAt), run.agent, run.model, run.id]}
      />
      <RunResults run={run} renderScenario={renderScenario}>
        <div ref={list}>
          <Attempts
            run={run}
            attempts={attempts}
            selection={selection}
            onSelect={(name, value) => setSelection({ ...selection, [name]: value })}
            renderAttempt={(attempt) => <EmbeddedAttempt run={run} attempt={attempt} />}
          />
        </div>
        <RunCharts run={run} attempts={attempts.items} />
      </RunResults>
    </>
  );
}
