import type { ReactNode } from 'react';
import { caveatsOfRun } from '../../../../src/definitions/findings/run.ts';
import { Notice, ScriptedNotice, Warnings } from '../../ui/notice.tsx';
import { say, t } from '../../words/t.ts';
import { ChangesCard, type RenderScenario, ScenarioNames } from './changes.tsx';
import { Figures, figuresOf } from './figures.tsx';
import { Progress } from './outcomes.tsx';
import { PlanCard } from './plan.tsx';
import { type ShownRun, warningsOf } from './shown.ts';
import { RunVerdict } from './verdict.tsx';

interface Props {
  run: ShownRun;
  isUnderWay?: boolean;
  earlierRunLink?: ReactNode;
  renderScenario: RenderScenario;
  /** Its attempts, and the charts that are made from them. */
  children: ReactNode;
}

export function RunResults({ run, isUnderWay, earlierRunLink, renderScenario, children }: Props): ReactNode {
  return (
    <>
      {isUnderWay ? <Progress run={run} /> : <RunVerdict run={run} />}
      {isUnderWay
        ? run.scripted && <ScriptedNotice />
        : caveatsOfRun(run).map((caveat) => <Notice key={caveat.code}>{say(caveat)}</Notice>)}
      <Warnings of={warningsOf(run)} />
      <Figures of={figuresOf(run)} />
      <ScenarioNames
        label={t('Flaky')}
        tone="unsure"
        names={run.figures.flaky ?? []}
        renderName={(name) => renderScenario(name, false)}
      />
      {run.changes && (
        <ChangesCard
          run={run}
          changes={run.changes}
          earlierRunLink={earlierRunLink}
          renderScenario={renderScenario}
        />
      )}
      {children}
      <PlanCard title={t('The plan that it ran by')} run={run} />
    </>
  );
}
