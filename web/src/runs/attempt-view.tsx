import { CircleAlert, CircleCheck, CircleX, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attempt, AttemptStep } from '../api/types.ts';
import { Said, StepBadge } from '../steps/said.tsx';
import { CallView, ToolsUsed } from '../steps/tools-used.tsx';
import { Badge } from '../ui/badge.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { Notice, Warnings } from '../ui/notice.tsx';
import { fromServer, t } from '../words/t.ts';

export const OUTCOMES = { passed: 'Passed', failed: 'Failed', errored: 'Errored' } as const;

const LOOKS = {
  passed: [CircleCheck, 'text-good'],
  failed: [CircleX, 'text-bad'],
  errored: [CircleAlert, 'text-unsure'],
} as const;

export function OutcomeIcon({ status }: Pick<Attempt, 'status'>): ReactNode {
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

function StepView({ step: { input, output, status, toolsUsed, checks } }: { step: AttemptStep }): ReactNode {
  return (
    <div className="space-y-3">
      {input !== undefined && <Said text={input} />}
      <ToolsUsed>
        {toolsUsed.map((call) => (
          <CallView key={call.id} call={call} />
        ))}
      </ToolsUsed>
      {output && (
        <div className="space-y-1">
          <p className="font-medium text-muted text-xs">{t('Answer')}</p>
          <Markdown text={output} />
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

export function AttemptView({
  attempt: { error, warnings, simulatedUser, steps },
}: {
  attempt: Attempt;
}): ReactNode {
  return (
    <div className="space-y-4">
      {error && <Notice tone="unsure">{fromServer(error)}</Notice>}
      <Warnings of={warnings} />
      {simulatedUser && <Notice>{t('The model {{name}} played the user.', { name: simulatedUser })}</Notice>}
      {[...steps.entries()].map(([index, step]) => (
        <StepView key={index} step={step} />
      ))}
    </div>
  );
}
