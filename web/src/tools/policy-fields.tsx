import type { ReactNode } from 'react';
import { CheckField } from '../form/choice-fields.tsx';
import { NumberField } from '../form/parsed-fields.tsx';
import { t } from '../words/t.ts';

export function TimeLimitField(): ReactNode {
  return <NumberField at="timeoutMs" scale={1000} label={t('Time limit, in seconds')} placeholder="60" />;
}

/** What can be said of any tool. */
export function PolicyFields(): ReactNode {
  return (
    <>
      <CheckField
        at="approval"
        label={t('Needs approval')}
        hint={t('In live use, an agent waits for a person before each call.')}
      />
      <CheckField
        at="leaveOutOfTrials"
        label={t('Leave out of trials')}
        hint={t('It is then offered to neither agent of a trial.')}
      />
      <TimeLimitField />
    </>
  );
}
