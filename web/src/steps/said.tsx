/** What a user said, and what became of it. */

import type { ReactNode } from 'react';
import type { StepStatus } from '../../../src/definitions/api/live.ts';
import { Badge, type Tone } from '../ui/badge.tsx';
import { type Phrase, t } from '../words/t.ts';

export function Said({ text }: { text: string }): ReactNode {
  return (
    <p className="wrap-anywhere ml-auto w-fit max-w-[85%] whitespace-pre-wrap rounded-2xl rounded-br-md bg-sunken px-3.5 py-2">
      <span className="sr-only">{t('The user says')}: </span>
      {text}
    </p>
  );
}

const STATUSES: Record<StepStatus, [Phrase, Tone]> = {
  queued: ['Queued', 'plain'],
  running: ['Running', 'accent'],
  answered: ['Answered', 'good'],
  awaiting_approval: ['Waiting for approval', 'live'],
  max_iterations: ['No answer within its iterations', 'bad'],
  failed: ['Failed', 'bad'],
  errored: ['Errored', 'unsure'],
  aborted: ['Stopped', 'plain'],
  interrupted: ['Interrupted', 'unsure'],
};

export function StepBadge({ status }: { status: StepStatus }): ReactNode {
  const [phrase, tone] = STATUSES[status];
  return <Badge tone={tone}>{t(phrase)}</Badge>;
}
