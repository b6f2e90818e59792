import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { RunView, TrialView } from '../../../src/definitions/api/runs.ts';
import { api } from '../api/address.ts';
import { useRead } from '../api/queries.ts';
import { path } from '../api/request.ts';
import { LinkButton } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { Notice, ScriptedNotice, Warnings } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';
import { percent } from '../words/format.ts';
import { fromServer, t } from '../words/t.ts';
import { Controls, Progress } from './controls.tsx';
import { Differing } from './differing.tsx';
import { type Figure, Figures } from './figures.tsx';
import { isActive, RunBadge, startOf, whileActive } from './status.tsx';
import { contenderOf } from './trials-table.tsx';
import { isConcluded, Verdict } from './verdict.tsx';

export default function TrialPage(): ReactNode {
  const trial = useRead(api('/trials/{id}', { id: useParams().id ?? '' }), whileActive);
  const { baseline, candidate } = trial;
  const error = baseline.error ?? candidate.error;
  return (
    <Page
      wide
      mode="rehearsal"
      back={{ to: path`/evaluations/${trial.evaluation}`, label: t('Evaluation') }}
      title={t('Trial of {{name}}', { name: trial.evaluation })}
      text={startOf(trial)}
      badges={<RunBadge status={trial.status} />}
      actions={<Controls kind="trials" of={trial} />}
    >
      {error && <Notice tone="bad">{fromServer(error)}</Notice>}
      {isConcluded(trial) ? <Verdict trial={trial} /> : <Warnings of={trial.warnings} />}
      {!isActive(trial) && !isConcluded(trial) && (
        <Notice>{t('It ended before it had a verdict. Each of its runs can be opened and exported.')}</Notice>
      )}
      {(baseline.overBudget || candidate.overBudget) && (
        <Notice tone="unsure">{t('Its budget stopped it. To go on, resume it with a larger one.')}</Notice>
      )}
      {(baseline.scripted || candidate.scripted) && <ScriptedNotice />}
      {trial.firstError && (
        <Notice tone="unsure">
          {t('Errored attempts count as if they could have gone either way. The first:')}{' '}
          {fromServer(trial.firstError)}
        </Notice>
      )}
      {trial.saving && <Figures of={savingsOf(trial.saving)} />}
      <div className="grid gap-3 md:grid-cols-2">
        <Side title={t('Baseline')} text={contenderOf(trial, 'baseline')} run={baseline} />
        <Side title={t('Candidate')} text={contenderOf(trial, 'candidate')} run={candidate} />
      </div>
      {isConcluded(trial) && <Differing trial={trial} />}
    </Page>
  );
}

function savingsOf({ cost, time, tokens }: NonNullable<TrialView['saving']>): Figure[] {
  const figure = (label: string, share: number | undefined): Figure => {
    if (share === undefined) return { label, value: '–', note: t('Not known') };
    const value = t(share < 0 ? '{{share}} more' : '{{share}} less', { share: percent(Math.abs(share)) });
    return { label, value, note: t('For each attempt of the candidate') };
  };
  return [figure(t('Cost'), cost), figure(t('Time'), time), figure(t('Tokens'), tokens)];
}

function Side({ title, text, run }: { title: string; text: string; run: RunView }): ReactNode {
  return (
    <Card
      title={title}
      text={text}
      actions={
        <LinkButton small to={`/runs/${run.id}`}>
          {t('Open its run')}
        </LinkButton>
      }
    >
      <Progress run={run} />
    </Card>
  );
}
