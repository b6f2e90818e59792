import { Ban, CircleAlert, CircleCheck, CircleDashed, CircleX, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AttemptStep, PlacedAttempt } from '../../../src/definitions/api/runs.ts';
import type { Rejection } from '../../../src/definitions/records.ts';
import { api } from '../api/address.ts';
import { useMay } from '../api/me.ts';
import { Answer } from '../steps/answer.tsx';
import { Said, StepBadge } from '../steps/said.tsx';
import { CallView, Part, ToolsUsed } from '../steps/tools-used.tsx';
import { Badge } from '../ui/badge.tsx';
import { Folded } from '../ui/folded.tsx';
import { Notice, Warnings } from '../ui/notice.tsx';
import { Value } from '../ui/value.tsx';
import { fromServer, t } from '../words/t.ts';
import { type TranscriptAddress, TranscriptView } from './transcript-view.tsx';

export const OUTCOMES = {
  passed: 'Passed',
  failed: 'Failed',
  errored: 'Errored',
  unchecked: 'No checks',
} as const;

const LOOKS = {
  passed: [CircleCheck, 'text-good'],
  failed: [CircleX, 'text-bad'],
  errored: [CircleAlert, 'text-unsure'],
  unchecked: [CircleDashed, 'text-muted'],
} as const;

export function OutcomeIcon({ status }: Pick<PlacedAttempt, 'status'>): ReactNode {
  const [Icon, colour] = LOOKS[status];
  return <Icon role="img" aria-label={t(OUTCOMES[status])} className={colour} />;
}

function Checks({ of: checks }: { of: AttemptStep['checks'] }): ReactNode {
  return (
    <div className="space-y-1">
      <p className="font-medium text-muted text-xs">{t('Checks')}</p>
      {[...checks.entries()].map(([index, { passed, reason, labelledBy }]) => (
        <div key={index} className="flex gap-1.5 [&>svg]:mt-0.5">
          <OutcomeIcon status={passed ? 'passed' : 'failed'} />
          <p className="wrap-anywhere flex-1">
            {reason ? fromServer(reason) : t('Check {{number}}', { number: index + 1 })}{' '}
            {labelledBy && <Badge>{t('Model-labelled by {{name}}', { name: labelledBy })}</Badge>}
          </p>
        </div>
      ))}
    </div>
  );
}

function RejectionView({ of: rejection, address }: { of: Rejection; address: TranscriptAddress }): ReactNode {
  const { tool, input, reason, times, exchange } = rejection;
  return (
    <div className="space-y-1.5 rounded-lg border bg-surface p-2.5">
      <div className="flex flex-wrap items-center gap-1.5">
        <Ban aria-hidden className="text-bad" />
        <span className="wrap-anywhere font-medium">{tool ?? t('Reply')}</span>
        <Badge tone="bad">{t('Rejected {{count}} times', { count: times })}</Badge>
      </div>
      {input !== undefined && (
        <Part label={t('Input')}>
          <Value of={input} />
        </Part>
      )}
      <Part label={t('Reason')}>
        <p className="wrap-anywhere pt-0.5 text-bad">{fromServer(reason)}</p>
      </Part>
      <Folded title={t('Request and reply')}>
        <TranscriptView address={address} only={exchange} />
      </Folded>
    </div>
  );
}

function StepView({ step, address }: { step: AttemptStep; address: TranscriptAddress }): ReactNode {
  const { input, output, status, toolsUsed, rejected, checks } = step;
  return (
    <div className="space-y-3">
      {input !== undefined && <Said text={input} />}
      <ToolsUsed>
        {toolsUsed.map((call) => (
          <CallView key={call.id} call={call} />
        ))}
      </ToolsUsed>
      {rejected && (
        <div className="space-y-1.5">
          <p className="font-medium text-muted text-xs">{t('Rejected calls and replies')}</p>
          {[...rejected.entries()].map(([index, rejection]) => (
            <RejectionView key={index} of={rejection} address={address} />
          ))}
        </div>
      )}
      {output && (
        <div className="space-y-1">
          <p className="font-medium text-muted text-xs">{t('Answer')}</p>
          <Answer text={output} calls={toolsUsed} />
        </div>
      )}
      {output === undefined && (
        <p className="flex items-center gap-1.5 text-muted">
          <Lock />
          {t('Your role does not show answers.')}
        </p>
      )}
      {status !== 'answered' && <StepBadge status={status} />}
      {checks.length > 0 && <Checks of={checks} />}
    </div>
  );
}

export function AttemptView({ runId, attempt }: { runId: string; attempt: PlacedAttempt }): ReactNode {
  const { position, error, warnings, simulatedUser, steps } = attempt;
  const address = api('/runs/{id}/attempts/{position}/transcript', { id: runId, position });
  const mayReadAnswers = useMay('build');
  return (
    <div className="space-y-4">
      {error && <Notice tone="unsure">{fromServer(error)}</Notice>}
      {attempt.status === 'unchecked' && (
        <Notice>{t('This scenario has no checks, so it takes no part in the pass rate.')}</Notice>
      )}
      <Warnings of={warnings} />
      {simulatedUser && <Notice>{t('The model {{name}} played the user.', { name: simulatedUser })}</Notice>}
      {[...steps.entries()].map(([index, step]) => (
        <StepView key={index} step={step} address={address} />
      ))}
      {mayReadAnswers && (
        <Folded title={t('Transcript')}>
          <TranscriptView address={address} />
        </Folded>
      )}
    </div>
  );
}
