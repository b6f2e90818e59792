import { type ReactNode, useEffect, useRef } from 'react';
import { useParams } from 'react-router';
import { api } from '../api/address.ts';
import { useMay } from '../api/me.ts';
import { refresh, useRead } from '../api/queries.ts';
import { path } from '../api/request.ts';
import { Card, Folded } from '../ui/card.tsx';
import { Notice, ScriptedNotice, Warnings } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';
import { fromServer, t } from '../words/t.ts';
import { Attempts } from './attempts.tsx';
import { ChangesCard, Scenarios } from './changes.tsx';
import { Controls, ExportButton, Progress } from './controls.tsx';
import { Figures, figuresOf } from './figures.tsx';
import { PlanView } from './plan-view.tsx';
import { isActive, RunBadge, startOf, whileActive } from './status.tsx';
import { Undelivered } from './undelivered.tsx';

export default function RunPage(): ReactNode {
  const run = useRead(api('/runs/{id}', { id: useParams().id ?? '' }), whileActive);
  const mayBuild = useMay('build');
  const isGoing = isActive(run);
  const wasGoing = useRef(isGoing);
  useEffect(() => {
    // The last attempts came after the list was last read.
    if (wasGoing.current && !isGoing) refresh();
    wasGoing.current = isGoing;
  }, [isGoing]);
  const back = run.trial
    ? { to: `/trials/${run.trial}`, label: t('Trial') }
    : { to: path`/evaluations/${run.evaluation}`, label: t('Evaluation') };
  return (
    <Page
      wide
      mode="rehearsal"
      back={back}
      title={t('Run of {{name}}', { name: run.evaluation })}
      text={[startOf(run), run.agent, run.model].filter(Boolean).join(' · ')}
      badges={<RunBadge status={run.status} />}
      actions={
        run.trial ? !isGoing && <ExportButton kind="runs" of={run} /> : <Controls kind="runs" of={run} />
      }
    >
      {run.error && <Notice tone="bad">{fromServer(run.error)}</Notice>}
      {run.overBudget && (
        <Notice tone="unsure">{t('Its budget stopped it. To go on, resume it with a larger one.')}</Notice>
      )}
      {run.scripted && <ScriptedNotice />}
      <Warnings of={run.warnings} />
      {mayBuild && !isGoing && <Undelivered id={run.id} />}
      <Progress run={run} />
      <Figures of={figuresOf(run)} />
      <Scenarios
        label={t('Pass only sometimes')}
        tone="unsure"
        names={run.figures.flaky ?? []}
        runId={run.id}
      />
      {run.changes && <ChangesCard run={run} changes={run.changes} />}
      <Attempts run={run} />
      <Card>
        <Folded title={t('The plan that it ran by')}>
          <PlanView plan={run.plan} />
        </Folded>
      </Card>
    </Page>
  );
}
