import { Check, CircleHelp, CornerDownRight, FlaskConical, LoaderCircle, X, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CallView } from '../../../src/definitions/api/call.ts';
import { describeCall } from '../../../src/definitions/findings/attempt.ts';
import { Badge } from '../ui/badge.tsx';
import { Value } from '../ui/value.tsx';
import { say, t } from '../words/t.ts';

/** The store marks a call as `unfinished` both while it runs and if it was cut off. Only the latter has an unknown effect. */
const isRunning = ({ ok, unfinished, effectUnknown }: CallView): boolean =>
  ok === undefined || (unfinished === true && !effectUnknown);

function Ending({ call }: { call: CallView }): ReactNode {
  if (isRunning(call))
    return <LoaderCircle role="img" aria-label={t('Running')} className="animate-spin text-muted" />;
  if (call.effectUnknown)
    return <CircleHelp role="img" aria-label={t('Effect unknown')} className="text-unsure" />;
  if (call.ok) return <Check role="img" aria-label={t('Done')} className="text-good" />;
  return <X role="img" aria-label={t('Failed')} className="text-bad" />;
}

interface Props {
  call: CallView;
  isReplay?: boolean;
}

function Label({ call, isReplay }: Props): ReactNode {
  const label = say(describeCall(call, isReplay));
  if (call.simulated)
    return (
      <Badge tone="accent" icon={FlaskConical}>
        {label}
      </Badge>
    );
  if (call.notMade || isReplay) return <Badge>{label}</Badge>;
  return (
    <Badge tone="live" icon={Zap}>
      {label}
    </Badge>
  );
}

export function Part({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="gap-2 sm:flex">
      <p className="w-20 shrink-0 pt-1 text-muted text-xs">{label}</p>
      <div className="min-w-0 flex-1">{children}</div>
    </div>
  );
}

export function ToolCall({ call, isReplay }: Props): ReactNode {
  return (
    <div className={`space-y-1.5 rounded-lg border bg-surface p-2.5 ${call.parentId ? 'ml-5' : ''}`}>
      <div className="flex flex-wrap items-center gap-1.5">
        {call.parentId && (
          <CornerDownRight role="img" aria-label={t('Called by another agent')} className="text-muted" />
        )}
        <Ending call={call} />
        <span className="wrap-anywhere font-medium">{call.tool}</span>
        <Label call={call} isReplay={isReplay} />
        {call.answeredBy && <Badge>{t('Answered by {{name}}', { name: call.answeredBy })}</Badge>}
        {call.truncated && <Badge>{t('Result cut short')}</Badge>}
      </div>
      {call.input !== undefined && (
        <Part label={t('Input')}>
          <Value of={call.input} />
        </Part>
      )}
      {call.output !== undefined && (
        <Part label={t('Result')}>
          <Value of={call.output} />
        </Part>
      )}
      {call.error && !isRunning(call) && (
        <Part label={t('Error')}>
          <p className={`pt-0.5 ${call.effectUnknown ? 'text-unsure' : 'text-bad'}`}>
            {say(call.errorData, call.error)}
          </p>
        </Part>
      )}
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="space-y-1.5">
      <p className="font-medium text-muted text-xs">{title}</p>
      {children}
    </div>
  );
}
