import { Ban, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ApprovalView as Approval } from '../../../src/definitions/api/live.ts';
import { api } from '../api/address.ts';
import { change, useTask } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Failure, Notice } from '../ui/notice.tsx';
import { Value } from '../ui/value.tsx';
import { moment } from '../words/format.ts';
import { t } from '../words/t.ts';

const OUTCOMES = {
  succeeded: 'The call was made.',
  failed: 'The call failed.',
  not_made: 'The call was not made.',
  begun: 'The call is under way.',
  unknown: 'The call was interrupted, and may have had its effect.',
} as const;

export function ApprovalView({ approval }: { approval: Approval }): ReactNode {
  const { status, tool, agent, input, employee, startedBy, createdAt, decision, outcome } = approval;
  return (
    <article
      className={`space-y-2 rounded-xl border bg-surface p-4 ${status === 'waiting' ? 'border-live-solid' : ''}`}
    >
      <div className="flex flex-wrap items-center gap-2">
        <p className="wrap-anywhere flex-1 basis-48 font-semibold">
          {t('{{agent}} asks to call {{tool}}', { agent, tool })}
        </p>
        {status === 'waiting' && <Badge tone="live">{t('Waiting for approval')}</Badge>}
        {status === 'approved' && <Badge tone="good">{t('Approved')}</Badge>}
        {status === 'refused' && <Badge>{t('Refused')}</Badge>}
      </div>
      <p className="text-muted text-xs">
        {[employee ?? startedBy, moment(createdAt)].filter(Boolean).join(' · ')}
      </p>
      {input !== undefined && <Value of={input} whole />}
      {decision && (
        <p className="wrap-anywhere text-muted">
          {t('Decided by {{name}}, {{time}}.', { name: decision.by, time: moment(decision.at) })}{' '}
          {outcome && t(OUTCOMES[outcome])} {decision.reason && <q>{decision.reason}</q>}
        </p>
      )}
      {status === 'waiting' && <Decision approval={approval} />}
    </article>
  );
}

function Decision({ approval: { id, outdated, mayApprove, mayRefuse } }: { approval: Approval }): ReactNode {
  const [reason, setReason] = useState('');
  const decide = useTask((verb: 'approve' | 'refuse') =>
    change('POST', api(`/approvals/{id}/${verb}`, { id }), { body: { reason: reason.trim() || undefined } }),
  );
  return (
    <>
      {outdated && (
        <Notice tone="unsure">
          {t('The tool or the agent has changed since, so this can only be refused.')}
        </Notice>
      )}
      {!outdated && !mayApprove && <Notice>{t('Someone who may use this tool has to approve it.')}</Notice>}
      <Failure of={decide.error} />
      {mayRefuse && (
        <div className="flex flex-wrap gap-2">
          <input
            className="control flex-1 basis-48"
            aria-label={t('Reason (optional)')}
            placeholder={t('Reason (optional)')}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
          <Button icon={Ban} disabled={decide.isPending} onClick={() => decide.mutate('refuse')}>
            {t('Refuse')}
          </Button>
          {mayApprove && (
            <Button
              look="live"
              icon={Zap}
              disabled={decide.isPending}
              onClick={() => decide.mutate('approve')}
            >
              {t('Approve')}
            </Button>
          )}
        </div>
      )}
    </>
  );
}
